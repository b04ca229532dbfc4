"""The requesters that rename and delete a save or a recording."""

from collections.abc import Callable

from port.errors import InputError, printable
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, FormRequester
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow


def ask_to_rename(desktop: Desktop, name: str, rename: Callable[[str], None]) -> Flow[None]:
    fields = [FormField("Name", printable(name))]
    with FormRequester(
        desktop, "RENAME", "Type the new name.", fields, ("Rename", "Cancel"), lines=1, margin=4
    ) as form:
        while (yield from form.submitted()):
            try:
                rename(form.fields[0].text.strip())
                return
            except InputError as error:
                form.refuse(printable(error).rpartition(": ")[2], form.fields[0])


def ask_to_delete(desktop: Desktop, subject: str, delete: Callable[[], None]) -> Flow[None]:
    if (
        yield from ask(desktop, "DELETE", f"{subject}\n\nDelete it for good?", ("Delete", "Keep"), default=1)
    ) == 0:
        try:
            delete()
        except InputError as error:
            yield from ask(desktop, "NOT DELETED", printable(error))
