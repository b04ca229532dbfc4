import pytest

from chipset.amiga import Amiga, paula


@pytest.mark.parametrize(("channel", "side"), [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_a_channel_loops_at_its_period_and_volume_on_its_side(channel, side):
    machine = Amiga()
    machine.ram.write(0x100, bytes([10, 20, 256 - 30, 40]))
    for part, value in (("LCL", 0x100), ("LEN", 2), ("PER", 35469), ("VOL", 32)):  # 100 samples a second
        machine.write(f"AUD{channel}{part}", value)
    assert not paula.mix(machine, 0.06, 1000).any()
    machine.write("DMACON", 0x8200 | 1 << channel)
    output = paula.mix(machine, 0.06, 1000)
    assert (output[side, 5::10] // 64).tolist() == [10, 20, -30, 40, 10, 20]
    assert not output[1 - side].any()
