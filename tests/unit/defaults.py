"""The documented default of every setting, stated apart from the code."""

V2_KEYS = {
    "max_chunk_size": 4096,
    "min_chunk_size": 512,
    "overlap_size": 200,
    "enable_overlap": True,
    "code_threshold": 0.3,
    "list_ratio_threshold": 0.4,
    "structure_threshold": 3,
    "list_count_threshold": 5,
    "related_block_max_gap": 5,
    "strategy_override": None,
    "max_context_chars_before": 500,
    "max_context_chars_after": 300,
    "preserve_atomic_blocks": True,
    "extract_preamble": True,
    "enable_code_context_binding": True,
    "bind_output_blocks": True,
    "preserve_before_after_pairs": True,
}
EXTENSION_KEYS = {
    "overlap_cap_ratio": 0.35,
    "latex_max_context_chars": 300,
    "include_document_summary": True,
    "preserve_latex_blocks": True,
    "latex_display_only": True,
    "use_adaptive_sizing": False,
    "group_related_tables": False,
    "strip_obsidian_block_ids": False,
    "adaptive_config": None,
    "table_grouping_config": None,
}
NATIVE_KEYS = {  # The default, and another value.
    "target_chunk_size": (None, 1000),
    "respect_word_boundaries": (True, False),
    "preserve_whitespace": (False, True),
    "hard_limit": (False, True),
    "max_split_level": (6, 4),
    "custom_rules": ([], [{"pattern": "^Step", "action": "split_before"}]),
    "max_tokens": (None, 256),
    "tokenizer": (None, "bytes"),
    "embedding_set_id": (None, "garden"),
}
DEFAULTS = {
    **V2_KEYS,
    **EXTENSION_KEYS,
    **{key: default for key, (default, _) in NATIVE_KEYS.items()},
    "engine": "native",
}
