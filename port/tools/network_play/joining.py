"""The launcher's Join."""

from port.errors import InputError
from port.network.invitation import Invitation
from port.network.protocol import MAX_NAME
from port.toolkits.clipboard import CLIPBOARD
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, FormRequester
from port.toolkits.program import Flow, KeyDown

_LONGEST = 400


def ask_for_invitation(desktop: Desktop) -> Flow[tuple[Invitation, str] | None]:
    """Returns an invitation and the player's name, or None."""
    text = "Copy the line that the host has sent you, and press Paste or Ctrl+V."
    fields = FormField("Your name", limit=MAX_NAME), FormField("Invitation", limit=_LONGEST)
    with FormRequester(desktop, "JOIN A GAME", text, fields, ("Join", "Paste", "Cancel"), width=380) as form:
        (name, line), (join, paste, cancel) = form.fields, form.buttons
        form.shortcuts[KeyDown("v", amiga=True)] = paste
        while (button := (yield from form.pressed())) is not cancel:
            try:
                invitation = Invitation.parse(
                    CLIPBOARD.paste() if button is paste or not line.text else line.text
                )
            except InputError:
                form.refuse("That is not a whole invitation.", line)
                continue
            if button is join:
                return invitation, name.text
            line.set(str(invitation))
            form.refuse(f"It is for {invitation.address}.", name)
    return None
