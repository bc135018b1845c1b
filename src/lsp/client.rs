//! What the editor has said that it understands.

use serde_json::Value as Json;

#[derive(Default)]
pub struct Client {
    pub reads_markdown: bool,
    pub shows_related_information: bool,
    /// It takes a fix only as a command that asks it to apply an edit.
    pub needs_commands: bool,
    pub knows_preferred_fixes: bool,
    completion_kinds: Option<Vec<Json>>,
    token_types: Option<Vec<Json>>,
}

impl Client {
    pub fn new(capabilities: &Json) -> Self {
        let editing = &capabilities["textDocument"];
        let actions = &editing["codeAction"];
        Self {
            // The formats come in order of preference.
            reads_markdown: editing["hover"]["contentFormat"][0] == "markdown",
            shows_related_information: editing["publishDiagnostics"]["relatedInformation"] == true,
            needs_commands: actions.is_object() && actions["codeActionLiteralSupport"].is_null(),
            knows_preferred_fixes: actions["isPreferredSupport"] == true,
            completion_kinds: editing["completion"]["completionItemKind"]["valueSet"].as_array().cloned(),
            token_types: editing["semanticTokens"]["tokenTypes"].as_array().cloned(),
        }
    }

    pub fn knows_completion_kind(&self, kind: &Json) -> bool {
        const LAST_OF_THE_FIRST_KINDS: u64 = 18;
        match &self.completion_kinds {
            Some(known) => known.contains(kind),
            None => kind.as_u64() <= Some(LAST_OF_THE_FIRST_KINDS),
        }
    }

    pub fn knows_token_type(&self, name: &str) -> bool {
        self.token_types.as_ref().is_none_or(|known| known.is_empty() || known.contains(&name.into()))
    }
}
