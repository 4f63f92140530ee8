"""The strategy `code_aware`: a chunk for each block, or for each group of related blocks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import Any

from seamcut.chunk import Chunk
from seamcut.config import TableGroupingConfig
from seamcut.v2.code_context import Snippet, code_groups
from seamcut.v2.cutter import Cutter
from seamcut.v2.outline import TableBlock


def split(cutter: Cutter) -> list[Chunk]:
    document = cutter.document
    blocks = document.atomic_blocks
    if not blocks:
        return cutter.pack(1, document.last_line)
    if cutter.config.enable_code_context_binding and document.code_blocks:
        led = _chunks_by_leader(cutter)
        emitted = [(block, led.get(id(block))) for block in blocks]
    else:
        emitted = [(block, cutter.block(block)) for block in blocks]
    return _balanced(cutter, cutter.walk(emitted, 1, document.last_line))


def _chunks_by_leader(cutter: Cutter) -> dict[int, Chunk]:
    """Each group's chunk, by the identity of its first block. v2 calls a formula a table here."""
    led = {id(block): cutter.block(block, "table") for block in cutter.document.latex_blocks}
    for snippets in code_groups(cutter.document, cutter.config):
        led[id(snippets[0].block)] = _code_chunk(cutter, snippets)
    for tables in _table_groups(cutter):
        led[id(tables[0])] = _table_chunk(cutter, tables)
    return led


def _code_chunk(cutter: Cutter, group: list[Snippet]) -> Chunk:
    first, last = group[0].block.start_line, group[-1].block.end_line
    keys = _group_keys(group) if len(group) > 1 else _single_keys(group[0])
    return cutter.atomic(cutter.document.span(first, last), first, last, "code", **keys)


def _single_keys(snippet: Snippet) -> dict[str, Any]:
    keys = {
        "code_role": snippet.role,
        "has_related_code": snippet.related_count > 0,
        "related_code_count": snippet.related_count,
        "explanation_bound": snippet.scope != "none",
        "context_scope": snippet.scope,
    }
    return {**keys, "has_output_block": True} if snippet.has_output else keys


def _group_keys(group: list[Snippet]) -> dict[str, Any]:
    roles = [snippet.role for snippet in group]
    return {
        "reason": "related_code_group",
        "has_related_code": True,
        "related_code_count": len(group),
        "code_relationship": _relationship(group),
        "explanation_bound": any(snippet.scope != "none" for snippet in group),
        "code_role": roles[0] if len(set(roles)) == 1 else "mixed",
        "code_roles": roles,
    }


def _relationship(group: list[Snippet]) -> str:
    if {"before", "after"} <= {snippet.role for snippet in group}:
        return "before_after"
    if any(snippet.has_output for snippet in group):
        return "code_output"
    languages = {snippet.block.language for snippet in group}
    return "sequential" if len(languages) == 1 and None not in languages else "related"


def _table_groups(cutter: Cutter) -> list[list[TableBlock]]:
    if not cutter.config.group_related_tables:
        return [[table] for table in cutter.document.tables]
    rules = cutter.config.table_grouping_config or TableGroupingConfig()
    headings = [header.line for header in cutter.document.headers if rules.require_same_section]
    groups: list[list[TableBlock]] = []
    for table in cutter.document.tables:
        if groups and _may_join(groups[-1], table, rules, headings):
            groups[-1].append(table)
        else:
            groups.append([table])
    return groups


def _may_join(
    group: list[TableBlock], table: TableBlock, rules: TableGroupingConfig, headings: list[int]
) -> bool:
    above = group[-1].end_line
    return (
        len(group) < rules.max_grouped_tables
        and sum(len(member.content) for member in (*group, table)) <= rules.max_group_size
        and table.start_line - above <= rules.max_distance_lines
        and bisect_right(headings, above) == bisect_left(headings, table.start_line)
    )


def _table_chunk(cutter: Cutter, group: list[TableBlock]) -> Chunk:
    parts = [group[0].content]
    for above, table in pairwise(group):
        between = cutter.document.span(above.end_line + 1, table.start_line - 1)
        parts += [between.strip(), table.content]
    keys: dict[str, Any] = {}
    if len(group) > 1:
        keys = {"is_table_group": True, "table_group_count": len(group)}
    return cutter.atomic("\n".join(parts), group[0].start_line, group[-1].end_line, "table", **keys)


def _balanced(cutter: Cutter, chunks: list[Chunk]) -> list[Chunk]:
    """Join neighbours that both hold an odd number of triple backticks, and flag a lone one."""
    balanced: list[Chunk] = []
    is_open = False
    for chunk in chunks:
        count = chunk.content.count("```")
        if count % 2 and is_open:
            opener = balanced.pop()
            content = f"{opener.content}\n{chunk.content}"
            chunk = cutter.chunk(content, opener.start_line, chunk.end_line)
            chunk.metadata["merged_for_fence_balance"] = True
        elif count % 2:
            chunk.metadata.update(fence_balance_error=True, fence_count=count)
        is_open = "fence_balance_error" in chunk.metadata
        balanced.append(chunk)
    return balanced
