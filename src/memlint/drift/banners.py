"""Notices that a text is generated from another file."""

import re

from memlint.drift import possible_banners
from memlint.drift.audience import has_cue, plain_text
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document
from memlint.text.cues_chinese import simplified
from memlint.workspace.paths import folder_of
from memlint.workspace.tree import Workspace

# What stands right before the name of a source, and right after it.
_BEFORE = (
    *("from", "mirror of", "copy of", "mirrors", "source", "source file", "source is", "source of truth"),
    *("source of truth is", "edit", "由", "从", "自", "根据", "基于", "来源", "源文件", "请修改", "请编辑", "请改"),
)
_AFTER = ("的镜像", "的副本", "instead")
_FORBIDS = ("not edit", "n't edit", "never edit", "not modify", "请勿", "不要手动", "禁止手动")
_REWRITTEN = ("summar", "translat", "condens", "abridged", "excerpt", "distill", "摘要", "总结", "精简", "翻译", "译")
# `{{NAME}}`, `{% if %}`, `<%= name %>` and `@@NAME@@`, but not a workflow's `${{ name }}` or JSX's `={{ name }}`.
_TEMPLATE_MARK = r"(?<![$=])\{\{[^{}\n]+\}\}|\{%[^%\n]+%\}|<%[^%\n]+%>|@@\w+@@"
FROM_TEMPLATE = "its source is a template, which a generator fills in"


def banner_of(document: Document, files: Workspace) -> tuple[Block, list[str]] | None:
    """The notice at the top of a generated file, and the real paths of the files that it names as sources."""
    for block in possible_banners(document):
        if sources := sources_named(block.text, document.path, files):
            return block, sources
    return None


def forbids_edits(notice: str) -> bool:
    return has_cue(plain_text(notice), _FORBIDS)


def promises_no_copy(notice: str) -> bool:
    """It says that the text is a summary or a translation of its source."""
    return has_cue(plain_text(re.sub(r"[\w./-]+\.mdc?\b", " ", notice[:600], flags=re.ASCII)), _REWRITTEN)


def is_filled_in(copy: Document, source: Document) -> bool:
    """Whether the source has marks of a template that the copy lacks. Only its generator knows what they come to."""
    return not set(re.findall(_TEMPLATE_MARK, source.text)).issubset(re.findall(_TEMPLATE_MARK, copy.text))


def sources_named(notice: str, path: str, files: Workspace) -> list[str]:
    """The Markdown files that a notice in the file at `path` gives as where the text comes from."""
    notice = simplified(" ".join(notice[:600].split()))
    found, done, follows_source = [], 0, False
    for name in re.finditer(r"(?a)(?<![\w./-])[\w./-]+\.(?:mdc?|txt)\b|\.\w+rules\b", notice):
        before = notice[done : name.start()].lower().rstrip(" `*[(:：\"'@")
        is_listed = follows_source and before.strip(" `*,、") in ("", "and", "+", "和")
        is_source = before.endswith(_BEFORE) or notice[name.end() :].lstrip(" `*").startswith(_AFTER)
        done, follows_source = name.end(), is_listed or (is_source and not before.endswith(_FORBIDS))
        choices = [files.join(folder, name[0]) for folder in (folder_of(path), "")] if follows_source else []
        found += [files.real(choice) for choice in choices if files.is_file(choice)][:1]
    return [] if path in found else list(dict.fromkeys(found))
