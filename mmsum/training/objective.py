"""What the pointer-generator and its judge are trained to do."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.encoder import Encoding
from mmsum.model.inputs import moved
from mmsum.model.network import Network
from mmsum.training.lessons import IGNORED, Lesson, lesson
from mmsum.training.rows import Row

COVERAGE_FROM = 0.6  # of the training: from the first step, this loss keeps attention from forming
COVERAGE, TAGGING, CATEGORY, JUDGING, IMITATION = 0.1, 1.0, 0.1, 1.0, 2.0
FLOOR = 1e-9  # p_gen may reach 0 or 1


@dataclass
class PointerTask:
    model: Network
    pool5: Mapping[str, Tensor]
    warm: bool = False  # whether the encoder's BERT starts from trained weights
    teacher: Network | None = None

    def pretrained(self) -> list[nn.Parameter]:
        return list(self.model.encoder.bert.parameters()) if self.warm else []

    def size(self, example: Row) -> int:
        return len(example.text)

    def collate(self, examples: Sequence[Row], noise: random.Random | None) -> Lesson:
        return lesson(examples, self.model.shape, self.model.vocabulary, self.pool5, noise)

    def loss(self, batch: Lesson, progress: float | None) -> Tensor:
        """On the dev set, only what is seen in use counts: the lines and the verdicts."""
        model, batch = self.model, moved(batch, self.model.device)
        encoding = model.encoder(batch.texts)
        late = progress is not None and progress >= COVERAGE_FROM and model.shape.coverage
        loss = self._writing(batch, encoding, COVERAGE * late)
        if len(batch.verdicts):
            logits = model.judge(encoding, batch.claims)
            surprise = -(batch.verdicts * logits.log_softmax(-1)).sum()
            loss = loss + JUDGING * surprise / batch.verdicts.sum()
        if progress is None:
            return loss

        marks = F.binary_cross_entropy_with_logits(
            model.tagger(encoding.text).float(), batch.tags, reduction="none"
        )
        loss = loss + TAGGING * _mean(marks, batch.tags != IGNORED)
        if model.shape.categories:
            wrong = F.cross_entropy(encoding.category.float(), batch.categories, reduction="none")
            loss = loss + CATEGORY * wrong.mean()
        if self.teacher:
            loss = loss + IMITATION * _imitation(self.teacher, model, batch, encoding)
        return loss

    def _writing(self, batch: Lesson, encoding: Encoding, coverage: float) -> Tensor:
        if not len(batch.lines):
            return encoding.summary.sum() * 0
        memory = self.model.decoder.memory(batch.texts, encoding).select(batch.owners)
        forced = self.model.force(memory, batch.openings, batch.lines)
        probabilities = forced.prediction.over_extended(memory.extended)
        right = probabilities.gather(-1, batch.lines.clamp(min=0)[..., None])[..., 0]
        losses = -(right + FLOOR).log()
        if coverage:
            losses = losses + coverage * torch.minimum(forced.attention, forced.coverage).sum(-1)
        return _mean(losses, (batch.lines != IGNORED) * batch.weights[:, None])


def _imitation(teacher: Network, student: Network, batch: Lesson, encoding: Encoding) -> Tensor:
    """How far the student's last BERT layer is from the teacher's, on sources and on lines."""
    with torch.no_grad():
        taught = teacher.encoder(batch.texts)
    loss = F.mse_loss(encoding.bert_states, taught.bert_states)
    if not len(batch.verdicts):
        return loss
    with torch.no_grad():
        taught_lines, _ = teacher.encoder.bert(*batch.claims, taught.pasts)
    return loss + F.mse_loss(student.encoder.bert(*batch.claims, encoding.pasts)[0], taught_lines)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=FLOOR)
