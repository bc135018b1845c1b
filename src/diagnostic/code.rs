//! The stable code of each kind of diagnostic.

/// Whether a diagnostic stops the puzzle from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The puzzle cannot be used until this is mended.
    Error,
    /// The puzzle works, but probably not as its author meant.
    Warning,
}

macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($($code,)*)* }

        impl Code {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$code => concat!("puzzle::", $name),)*)* }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Self::$code => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        File = "file",
        Encoding = "encoding",
        BadOption = "bad_option",
        Limit = "limit",
        Syntax = "syntax",
        NeverClosed = "never_closed",
        Misspelt = "misspelt_keyword",
        Habit = "foreign_syntax",
        ReservedName = "reserved_name",
        UnknownName = "unknown_name",
        AmbiguousName = "ambiguous_name",
        DuplicateName = "duplicate_name",
        UsedTooEarly = "used_too_early",
        WrongKind = "wrong_kind",
        Repeated = "repeated_statement",
        Missing = "missing_statement",
        Type = "type_mismatch",
        NotConstant = "not_constant",
        Misplaced = "misplaced",
        BadValue = "bad_value",
        Overflow = "overflow",
        Arithmetic = "arithmetic",
        BadIndex = "bad_index",
        OffGrid = "off_grid",
        PastStack = "past_stack",
        NoPath = "no_path",
        EndlessLoop = "endless_loop",
        OutsideDomain = "outside_domain",
        Placement = "bad_placement",
        IllegalStart = "illegal_start",
        Drawing = "bad_drawing",
        Ragged = "ragged_drawing",
        TwoShapes = "two_shapes",
        Blank = "doubtful_blank",
        NoRole = "no_role",
        Legend = "bad_legend",
        DoubtfulEdge = "doubtful_edge",
        Data = "bad_data",
        Internal = "internal",
    }
    Warning {
        Unused = "unused",
        EmptyLoop = "empty_loop",
        IdleRule = "idle_rule",
        NotDrawn = "not_drawn",
        StartIsGoal = "start_is_goal",
        NoRower = "no_rower",
        SetTwice = "set_twice",
        MissingCost = "missing_cost",
        UnreachedNode = "unreached_node",
        AlikeNodes = "alike_nodes",
        IdleEdge = "idle_edge",
        LikeATitle = "like_a_title",
        Rounded = "rounded_cost",
    }
}

impl Code {
    /// Whether a fault with this code only refuses the move that meets it, or fails that move's condition.
    pub fn is_like_leaving_grid(self) -> bool {
        matches!(self, Self::OffGrid | Self::PastStack | Self::NoPath)
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn the_manual_lists_exactly_these_codes() {
        let listed: Vec<&str> = include_str!("../../docs/diagnostics.md")
            .lines()
            .filter_map(|line| line.strip_prefix("### "))
            .collect();
        assert_eq!(listed, Code::ALL.iter().map(|code| code.name()).collect::<Vec<_>>());
    }
}
