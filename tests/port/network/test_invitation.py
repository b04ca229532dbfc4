import pytest

from port.cli.crash import report_crash
from port.errors import InputError
from port.network.invitation import Address, Invitation

SAMPLE = Invitation(Address("192.0.2.7", 41985), bytes(range(15)), "ab" * 15)


@pytest.mark.parametrize("pasted", ["{}", " <{}>\r\n", "Come and play: “{}”.", "{}/", "\ufeff{}\u200b"])
@pytest.mark.parametrize("change", [str, str.upper, lambda line: f"{line[:50]}\r\n {line[50:]}"])
def test_an_invitation_survives_being_mailed(pasted, change):
    assert Invitation.parse(pasted.format(change(str(SAMPLE)))) == SAMPLE


@pytest.mark.parametrize(
    "text", ["", "hello", str(SAMPLE)[:-1], f"{SAMPLE}a", str(SAMPLE).replace("41985", "99999")]
)
def test_a_broken_invitation_gets_one_line_without_its_secret(refused, text):
    assert str(SAMPLE)[-20:-2] not in refused("join", text, "--bot", "easy")


@pytest.mark.parametrize("text", ["[::1]:80", "castle.example:1", "127.0.0.1:0"])
def test_addresses(text):
    assert str(Address.parse(text)) == text


@pytest.mark.parametrize("text", ["", ":80", "a b:80", "host:port", "host:80/path", "::1", "a" * 300])
def test_what_is_no_address(text):
    with pytest.raises(InputError):
        Address.parse(text)


def test_the_crash_log_leaves_the_invitation_out(home):
    report_crash(ValueError(SAMPLE), ["join", str(SAMPLE)])
    log = (home / "error.log").read_text()
    assert ("join INVITATION" in log, str(SAMPLE)[-20:] in log, SAMPLE.secret in log) == (True, False, False)
