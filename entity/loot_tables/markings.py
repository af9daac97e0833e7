"""The loot functions that write on an item: books, dyes, trims, banners and enchantments."""

from collections.abc import Callable

from nbtlib import Compound, Int, List, Short, String

from wildrock.entity.loot import LootContext
from wildrock.entity.loot_tables.fields import (
    Json,
    Unsupported,
    kind_of,
    lines,
    listed,
    span,
    text,
)
from wildrock.world.enchantments import Enchantment
from wildrock.world.item_nbt import tags_of, with_tags
from wildrock.world.items import ItemStack

ItemChange = Callable[[ItemStack, LootContext], ItemStack]

_SAMPLE = ItemStack("minecraft:stick")
"""Text is tried on it, so that what is too long is found at load."""
_OPAQUE, _COLOUR_BITS = -(1 << 24), 24
_MAX_PAGES, _MAX_PAGE_LENGTH = 50, 798


def read_marking(kind: str, source: Json, note: Callable[[str], None]) -> ItemChange:
    match kind:
        case "set_name":
            title = _SAMPLE.with_custom_name(text(source, "name")).custom_name
            return lambda item, death: item.with_custom_name(title)
        case "set_lore":
            lore = _SAMPLE.with_lore(lines(source, "lore")).lore
            return lambda item, death: item.with_lore(lore)
        case "set_book_contents":
            return _always(_book(source))
        case "set_armor_trim":
            material, pattern = kind_of(source, "material"), kind_of(source, "pattern")
            trim = Compound(Material=String(material), Pattern=String(pattern))
            return _always(Compound(Trim=trim))
        case "set_banner_details":
            return _always(Compound(Type=Int(int(span(source, "type", 0).most))))
        case "random_dye":
            return _dye
        case "specific_enchants":
            return _enchanting(source, note)
    raise Unsupported(f'function "{kind}"')


def _marked(item: ItemStack, tags: Compound) -> ItemStack:
    return with_tags(item, Compound({**tags_of(item), **tags}))


def _always(tags: Compound) -> ItemChange:
    try:
        _marked(_SAMPLE, tags)
    except Exception as error:  # Whatever the encoder makes of text that it cannot write.
        raise ValueError(f"an item cannot carry that: {error}") from None
    return lambda item, death: _marked(item, tags)


def _book(source: Json) -> Compound:
    pages = lines(source, "pages")
    if len(pages) > _MAX_PAGES or any(len(page) > _MAX_PAGE_LENGTH for page in pages):
        raise ValueError(f"a book has at most {_MAX_PAGES} pages of {_MAX_PAGE_LENGTH} characters")
    return Compound(
        author=String(text(source, "author", "")),
        title=String(text(source, "title", "")),
        generation=Int(0),
        pages=List[Compound](Compound(photoname=String(""), text=String(page)) for page in pages),
    )


def _dye(item: ItemStack, death: LootContext) -> ItemStack:
    colour = _OPAQUE | death.random.getrandbits(_COLOUR_BITS)
    return _marked(item, Compound(customColor=Int(colour)))


def _enchanting(source: Json, note: Callable[[str], None]) -> ItemChange:
    """Only the enchantments that do something here are given."""
    levels = {}
    for each in listed(source, "enchants"):
        entry = Json(each if isinstance(each, dict) else {"id": each})
        name = kind_of(entry, "id")
        if name.upper() in Enchantment.__members__:
            levels[Enchantment[name.upper()]] = span(entry, "level", 1)
        else:
            note(f'enchantment "{name}"')

    def enchant(item: ItemStack, death: LootContext) -> ItemStack:
        entries = [
            Compound(id=Short(enchantment), lvl=Short(level.whole(death.random)))
            for enchantment, level in levels.items()
        ]
        if entries and item.name == "minecraft:book":
            item = ItemStack("minecraft:enchanted_book", nbt=item.nbt)
        return _marked(item, Compound(ench=List[Compound](entries))) if entries else item

    return enchant
