//! Finds an array of stacks that the rules treat alike, as they do the tubes of a ball sort.
//!
//! That is so if each index into it is a binder over all its indices, and such binders are used for nothing
//! else but to be compared with each other. Any mention that is not explained so rules the array out.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use crate::diagnostic::Span;
use crate::expr::{Domain, Lowerer, SymbolKind};
use crate::syntax::ast::{
    Binder, Comparison, Declaration, Expr, ExprKind, Rule, RuleBody, Statement, StatementKind, Target,
};
use crate::syntax::vocabulary::FoldKind;

/// Its place among the variables.
pub fn interchangeable_stacks(lowerer: &mut Lowerer) -> Option<usize> {
    let statements = lowerer.file.statements.iter();
    let mut variables = statements
        .filter_map(|statement| if let StatementKind::Var(var) = &statement.kind { Some(var) } else { None });
    variables.position(|var| Proof::new(lowerer, var).is_some_and(Proof::holds))
}

struct Proof<'p, 'l> {
    lowerer: &'p mut Lowerer<'l>,
    /// The array's symbol.
    array: usize,
    indices: Domain,
    /// The binders and the parameters of `def`s that pick one of its stacks.
    pickers: HashSet<usize>,
    explained: HashSet<Span>,
    /// Something other than a binder or a parameter picks one.
    is_refuted: bool,
}

impl<'p, 'l> Proof<'p, 'l> {
    fn new(lowerer: &'p mut Lowerer<'l>, var: &Declaration) -> Option<Self> {
        let ([index], Some(_)) = (&var.indices[..], &var.capacity) else { return None };
        let (array, indices) = (lowerer.names.id_at(var.name.span)?, lowerer.domain(&index.domain).ok()?);
        Some(Self {
            lowerer,
            array,
            indices,
            pickers: HashSet::new(),
            explained: [var.name.span].into(),
            is_refuted: false,
        })
    }

    fn holds(mut self) -> bool {
        let (statements, names) = (&self.lowerer.file.statements, self.lowerer.names);
        // A picker found late may explain a mention that came before it.
        loop {
            let known = self.pickers.len();
            statements.iter().for_each(|statement| self.statement(statement));
            if self.pickers.len() == known {
                break;
            }
        }
        let is_relevant =
            |span| names.id_at(span).is_some_and(|id| id == self.array || self.pickers.contains(&id));
        let is_in_rules = |span| {
            statements
                .iter()
                .any(|it| it.whole_span().contains(span) && !matches!(it.kind, StatementKind::Heuristic(_)))
        };
        let mut doubtful = names
            .mentions()
            .map(|(span, _)| span)
            .filter(|&span| is_relevant(span) && !self.explained.contains(&span));
        !self.is_refuted && !doubtful.any(is_in_rules)
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Move(step) => {
                self.binders(&step.binders);
                let in_effects = step.effects.iter().flat_map(|effect| effect.exprs());
                for expr in
                    chain!(step.binders.iter().flat_map(Binder::exprs), &step.guard, &step.cost, in_effects)
                {
                    self.expr(expr, true);
                }
            }
            StatementKind::Goal(Target::Condition(condition))
            | StatementKind::Rule(Rule {
                body: RuleBody::Require(condition) | RuleBody::Forbid(condition),
                ..
            }) => {
                statement.loops.iter().for_each(|over| self.binders(&over.binders));
                for expr in statement.loops.iter().flat_map(|over| over.exprs()).chain([condition]) {
                    self.expr(expr, false);
                }
            }
            StatementKind::Def { parameters, body, .. } => {
                self.explained.extend(parameters.iter().map(|parameter| parameter.span));
                self.expr(body, true);
            }
            _ => {}
        }
    }

    /// Of a loop whose order does not matter.
    fn binders(&mut self, binders: &[Binder]) {
        for Binder { name, domain } in binders {
            let names = self.lowerer.names;
            if domain.last.is_none() && self.is_array(&domain.first) {
                self.explained.insert(domain.span);
            } else if let Some(name) = name.as_ref().filter(|name| self.is_picker(name.span))
                && !names.mentions().any(|(span, symbol)| {
                    domain.span.contains(span) && matches!(symbol.kind, SymbolKind::Local | SymbolKind::Def)
                })
                && self.lowerer.domain(domain).is_ok_and(|own| own == self.indices)
            {
                self.explained.insert(name.span);
            }
        }
    }

    fn expr(&mut self, expr: &Expr, may_be_in_move: bool) {
        match &expr.kind {
            ExprKind::Index(list, indices) if self.is_array(list) => {
                self.explained.insert(list.span);
                self.picks(&indices[0]);
            }
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, sides)
                if sides.iter().any(|side| self.is_picker(side.span)) =>
            {
                sides.iter().for_each(|side| self.picks(side));
            }
            ExprKind::Call(function, arguments) => match self
                .lowerer
                .names
                .at(function.span)
                .map(|def| &self.lowerer.file.statements[def.statement].kind)
            {
                Some(StatementKind::Def { parameters, .. }) => {
                    let picking = parameters
                        .iter()
                        .zip(arguments)
                        .filter(|(parameter, _)| self.is_picker(parameter.span));
                    picking.collect_vec().into_iter().for_each(|(_, argument)| self.picks(argument));
                }
                _ if function.text.eq_ignore_ascii_case("len") => self
                    .explained
                    .extend(arguments.iter().filter(|it| self.is_array(it)).map(|it| it.span).collect_vec()),
                _ => {}
            },
            ExprKind::Fold(fold) => match FoldKind::named(&fold.function.text) {
                None | Some(FoldKind::List) => {}
                // These stop early. In a move, whether they get as far as an empty stack would decide.
                Some(FoldKind::All | FoldKind::Any | FoldKind::Distinct) if may_be_in_move => {}
                Some(_) => self.binders(&fold.over.binders),
            },
            _ => {}
        }
        expr.operands().into_iter().for_each(|operand| self.expr(operand, may_be_in_move));
    }

    fn picks(&mut self, index: &Expr) {
        let names = self.lowerer.names;
        let is_local = index.as_name().is_some()
            && names.at(index.span).is_some_and(|symbol| symbol.kind == SymbolKind::Local);
        match names.id_at(index.span).filter(|_| is_local) {
            Some(picker) => {
                self.pickers.insert(picker);
                self.explained.insert(index.span);
            }
            None => self.is_refuted = true,
        }
    }

    fn is_array(&self, expr: &Expr) -> bool {
        self.lowerer.names.id_at(expr.span) == Some(self.array)
    }

    fn is_picker(&self, name: Span) -> bool {
        self.lowerer.names.id_at(name).is_some_and(|id| self.pickers.contains(&id))
    }
}
