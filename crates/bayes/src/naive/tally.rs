//! One feature's counts, by fold and label.

use super::columns::Column;
use super::dealt::{Dealt, FIRST_LABELS};
use super::weigher::per_label;
use crate::Labelling;

/// The counts of the feature in hand. Each table of labels is padded to the same width.
pub(super) struct FeatureTally<'a> {
    dealt: &'a Dealt,
    pub(super) total: u32,
    pub(super) by_fold: Vec<u32>,
    pub(super) by_label: Vec<u32>,
    by_fold_and_label: Vec<u32>,
    /// After [`count_rare`](Self::count_rare): the labels that have a count, and then spare room.
    labels: Vec<u32>,
    labels_present: usize,
}

impl<'a> FeatureTally<'a> {
    #[inline(always)]
    pub(super) fn new(dealt: &'a Dealt, labelling: Labelling) -> Self {
        let width = per_label(labelling).len();
        Self {
            dealt,
            total: 0,
            by_fold: vec![0; dealt.folds],
            by_label: vec![0; width],
            by_fold_and_label: vec![0; dealt.folds * (width + FIRST_LABELS)],
            labels: vec![0; width + 1],
            labels_present: 0,
        }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.by_label.len()
    }

    /// By label: the count in one fold.
    #[inline(always)]
    pub(super) fn in_fold(&self, fold: usize) -> &[u32] {
        &self.by_fold_and_label[fold * self.width()..][..self.width()]
    }

    /// Writes each label's count outside one fold, and returns the total outside it.
    #[inline(always)]
    pub(super) fn outside_fold(&self, fold: usize, counts: &mut [f64]) -> f64 {
        let all_and_held_out = self.by_label.iter().zip(self.in_fold(fold));
        for (count, (all, held_out)) in counts.iter_mut().zip(all_and_held_out) {
            *count = (all - held_out).into();
        }
        (self.total - self.by_fold[fold]).into()
    }

    /// Counts a feature. [`clear`](Self::clear) must follow.
    #[inline(always)]
    pub(super) fn count(&mut self, column: Column<'_>) {
        let width = self.width();
        let (by_fold, cells) = (&mut self.by_fold[..], &mut self.by_fold_and_label[..]);
        for (document, count) in column.entries() {
            let fold = self.dealt.fold(document);
            by_fold[fold] += count;
            for cell in self.dealt.first_cells(document) {
                // The spare cells are never cleared.
                cells[cell as usize] = cells[cell as usize].wrapping_add(count);
            }
            for &label in self.dealt.labels(document).iter().skip(FIRST_LABELS) {
                cells[fold * width + label as usize] += count;
            }
        }
        self.total = by_fold.iter().sum();
        for (in_fold, _) in cells.chunks(width).zip(by_fold).filter(|it| *it.1 > 0) {
            for (all, count) in self.by_label.iter_mut().zip(in_fold) {
                *all += count;
            }
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        let in_folds = self.by_fold_and_label.chunks_mut(self.by_label.len());
        for (in_fold, total) in in_folds.zip(&mut self.by_fold) {
            if std::mem::take(total) > 0 {
                in_fold.fill(0);
            }
        }
        self.by_label.fill(0);
    }

    /// The same in a time that does not grow with the folds and labels. It also finds the
    /// [`labels`](Self::labels). [`clear_rare`](Self::clear_rare) must follow.
    #[inline(always)]
    pub(super) fn count_rare(&mut self, column: Column<'_>) {
        let width = self.width();
        let (by_fold, cells) = (&mut self.by_fold[..], &mut self.by_fold_and_label[..]);
        let (by_label, labels) = (&mut self.by_label[..], &mut self.labels[..]);
        let (mut total, mut present) = (0, 0);
        for (document, count) in column.entries() {
            let fold = self.dealt.fold(document);
            total += count;
            by_fold[fold] += count;
            for &label in self.dealt.labels(document) {
                // Always writing the label, and moving on only if it is new, avoids a branch.
                labels[present] = label;
                present += usize::from((by_label[label as usize] == 0) & (count > 0));
                by_label[label as usize] += count;
                cells[fold * width + label as usize] += count;
            }
        }
        (self.total, self.labels_present) = (total, present);
    }

    /// The labels that a rare feature comes with.
    #[inline(always)]
    pub(super) fn labels(&self) -> &[u32] {
        &self.labels[..self.labels_present]
    }

    #[inline(always)]
    pub(super) fn clear_rare(&mut self, column: Column<'_>) {
        let width = self.width();
        for (document, _) in column.entries() {
            let fold = self.dealt.fold(document);
            self.by_fold[fold] = 0;
            for &label in self.dealt.labels(document) {
                self.by_label[label as usize] = 0;
                self.by_fold_and_label[fold * width + label as usize] = 0;
            }
        }
    }
}
