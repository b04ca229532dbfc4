"""The art of CRUSH!"""
