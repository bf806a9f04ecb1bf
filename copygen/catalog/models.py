from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from copygen.database import Immutable

if TYPE_CHECKING:
    from copygen.jobs.models import Candidate
from mmsum.products.cells import MAX_UNIT

MAX_NAME = 200
MAX_ID = 100  # a SKU, or any other id that a caller chooses
MAX_COPY = 200


class Platform(models.Model):
    """A marketplace that acts for many merchants, and knows them by its own ids."""

    name = models.CharField(_("name"), max_length=MAX_NAME, unique=True)
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("platform")
        verbose_name_plural = _("platforms")

    def __str__(self) -> str:
        return self.name


class Merchant(models.Model):
    name = models.CharField(_("name"), max_length=MAX_NAME, db_index=True)
    users = models.ManyToManyField(
        settings.AUTH_USER_MODEL, verbose_name=_("users"), related_name="merchants", blank=True
    )
    platform = models.ForeignKey(
        Platform, models.PROTECT, "merchants", verbose_name=_("platform"), null=True, blank=True
    )
    external_id = models.CharField(_("id on the platform"), max_length=MAX_ID, blank=True)
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("merchant")
        verbose_name_plural = _("merchants")
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "external_id"],
                condition=models.Q(external_id__gt=""),
                name="one_merchant_per_external_id",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    """Where a product stands now. Its history is in revisions, jobs and decisions."""

    class State(models.TextChoices):
        WRITING = "writing", _("Writing")
        REVIEW = "review", _("Awaiting review")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        FAILED = "failed", _("Failed")
        CANCELED = "canceled", _("Canceled")

    merchant = models.ForeignKey(Merchant, models.CASCADE, "products", verbose_name=_("merchant"))
    sku = models.CharField(_("SKU"), max_length=MAX_ID, blank=True)
    price = models.DecimalField(_("price"), max_digits=10, decimal_places=2, null=True, blank=True)
    price_unit = models.CharField(_("price unit"), max_length=MAX_UNIT, blank=True)  # 斤: ¥9.9/斤
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    # The services keep the rest, so that a list needs no join and no aggregate.
    name = models.CharField(_("name"), max_length=MAX_NAME, blank=True, editable=False)
    state = models.CharField(
        _("state"), max_length=10, choices=State, default=State.WRITING, editable=False
    )
    revision = models.ForeignKey("Revision", models.SET_NULL, "+", null=True, editable=False)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, editable=False)
    # The copy on offer: the best candidate, until someone picks another or edits it.
    candidate = models.ForeignKey("jobs.Candidate", models.SET_NULL, "+", null=True, editable=False)
    title = models.CharField(_("title"), max_length=MAX_COPY, blank=True, editable=False)
    subtitle = models.CharField(_("subtitle"), max_length=MAX_COPY, blank=True, editable=False)
    confidence = models.FloatField(_("confidence"), default=0, editable=False)
    flagged = models.BooleanField(_("flagged"), default=False, editable=False)
    # The copy in force. It outlives a change of the product, until it is replaced or withdrawn.
    approved = models.ForeignKey("review.Decision", models.SET_NULL, "+", null=True, editable=False)
    version = models.PositiveIntegerField(default=0, editable=False)
    updated = models.DateTimeField(_("updated"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")
        constraints = [
            models.UniqueConstraint(
                fields=["merchant", "sku"], condition=~models.Q(sku=""), name="one_product_per_sku"
            )
        ]
        indexes = [
            models.Index(fields=["sku", "merchant"]),
            models.Index(fields=["state", "confidence", "id"]),
            models.Index(fields=["state", "flagged", "confidence", "id"]),
            models.Index(fields=["state", "id"]),
            models.Index(fields=["merchant", "state", "id"]),
        ]

    def __str__(self) -> str:
        return self.name or self.title or self.sku or f"#{self.pk}"

    @property
    def current(self) -> "Revision":
        assert self.revision, "only a product that is being created has no revision"
        return self.revision

    def offer(self, candidate: "Candidate | None") -> None:
        self.candidate = candidate
        self.title = candidate.title if candidate else ""
        self.subtitle = candidate.subtitle if candidate else ""
        self.confidence = candidate.confidence if candidate else 0
        self.flagged = bool(candidate and candidate.flags)

    def touch(self) -> None:
        """Mark a change, so that whoever still looks at the old version cannot overwrite it."""
        self.version += 1
        self.updated = timezone.now()


class Revision(Immutable):
    """A product's text and photos at one time."""

    product = models.ForeignKey(Product, models.CASCADE, "revisions")
    name = models.CharField(_("name"), max_length=MAX_NAME, blank=True)
    description = models.TextField(_("description"))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, blank=True)
    created = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("revision")
        verbose_name_plural = _("revisions")

    def __str__(self) -> str:
        return self.name or self.description[:20]


class Photo(Immutable):
    """An upright JPEG with no metadata. Revisions of one product share their files."""

    revision = models.ForeignKey(Revision, models.CASCADE, "photos")
    position = models.PositiveSmallIntegerField()
    file = models.FileField(db_index=True)
    digest = models.CharField(max_length=64)  # SHA-256 of the upload, to know it again
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
        verbose_name = _("photo")
        verbose_name_plural = _("photos")

    def __str__(self) -> str:
        return str(self.file.name)

    @property
    def url(self) -> str:
        return reverse("photo", args=[self.pk])

    @property
    def preview_url(self) -> str:
        return reverse("photo", args=[self.pk, 800])

    @property
    def thumbnail_url(self) -> str:
        return reverse("photo", args=[self.pk, 200])

    def read(self) -> bytes:
        with self.file.storage.open(str(self.file.name)) as file:
            return file.read()


class DiscardedFile(models.Model):
    """A file to delete. The row outlasts a crash, or storage that is down."""

    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name
