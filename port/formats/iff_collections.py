"""What an IFF file other than one plain FORM opens as: its pictures, or its first animation or sound."""

from collections.abc import Callable
from functools import partial

from port.errors import UnsupportedError
from port.formats import deep, iff, ilbm, rgbn
from port.formats.anim import Animation
from port.formats.iff_groups import forms_in
from port.formats.images import ImageSet, StoredImage
from port.formats.kinds import Kind
from port.formats.picture import Picture
from port.formats.svx import Sound, sound_of

_TYPES = {"picture": (*ilbm.FORM_TYPES, "RGBN", "RGB8", "DEEP"), "animation": ("ANIM",), "sound": ("8SVX",)}


def read_collection(
    top: iff.Form, group_id: str, kind: Kind
) -> tuple[Picture | ImageSet | Animation | Sound, iff.Form | None]:
    """The content of a FORM, CAT or LIST, and the one FORM that it came from, if so."""
    every_type = tuple(each for types in _TYPES.values() for each in types)
    forms = forms_in(top, every_type)
    if group_id == "FORM" and top.type in every_type:
        forms.insert(0, top)
    wanted = [form for form in forms if form.type in _TYPES[kind]]
    if not wanted:
        raise UnsupportedError(f"an IFF {group_id.strip()} with no {kind} in it")
    stored = [image for form in wanted for image in _images_in(form)] if kind == "picture" else []
    if len(stored) > 1:
        others = len(forms) - len(wanted)
        warnings = [f"its {others} animations or sounds are not read"] if others else []
        stored = [image._replace(label=f"picture {number}") for number, image in enumerate(stored, 1)]
        name = "IFF pictures" if group_id == "FORM" else f"IFF {group_id.strip()}"
        return ImageSet(name, stored, top.warnings + warnings), None
    form = wanted[0]
    if form is not top:
        form.warnings += top.warnings
    if len(forms) > 1:
        form.warnings.append(f"it is the first of {len(forms)} FORMs in the file, and the only one read")
    if stored:
        return stored[0].decode(), form
    return Animation(form) if kind == "animation" else sound_of(form), form


def _images_in(form: iff.Form) -> list[StoredImage]:
    if form.type == "DEEP":
        return deep.images_in(form)
    read = ilbm.picture_of if form.type in ilbm.FORM_TYPES else rgbn.picture_of
    return [StoredImage("", *ilbm.size_of(form), partial(_decoded, read, form))]


def _decoded(read: Callable[[iff.Form], Picture], form: iff.Form) -> Picture:
    """A FORM's picture. It is read from a copy, since reading adds to the warnings."""
    return read(iff.Form(form.type, form.chunks, list(form.warnings)))
