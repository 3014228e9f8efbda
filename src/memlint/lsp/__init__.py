"""A language server, so that an editor shows findings as one types. It needs the extra `lsp`."""
