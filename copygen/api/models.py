import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from copygen.catalog.models import MAX_NAME, Merchant, Platform
from copygen.jobs.models import Batch, Job

Account = Merchant | Platform


def account_name(account: Account) -> str:
    return f"{account._meta.model_name}:{account.pk}"


class Owned(models.Model):
    """Belongs to a merchant, or to a platform and so to all its merchants."""

    merchant = models.ForeignKey(
        Merchant, models.CASCADE, verbose_name=_("merchant"), null=True, blank=True
    )
    platform = models.ForeignKey(
        Platform, models.CASCADE, verbose_name=_("platform"), null=True, blank=True
    )
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        abstract = True

    @property
    def account(self) -> Account:
        account = self.merchant or self.platform
        assert account
        return account

    def clean(self) -> None:
        if bool(self.merchant_id) == bool(self.platform_id):
            raise ValidationError(_("Choose either a merchant or a platform."))


class Key(Owned):
    """Only a hash is kept. A key is 256 random bits, so a fast hash is as safe as a slow one."""

    name = models.CharField(_("name"), max_length=MAX_NAME, blank=True)
    prefix = models.CharField(_("starts with"), max_length=10, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    last_used = models.DateTimeField(_("last used"), null=True, editable=False)
    revoked = models.DateTimeField(_("revoked"), null=True, editable=False)

    class Meta:
        verbose_name = _("API key")
        verbose_name_plural = _("API keys")

    def __str__(self) -> str:
        return f"{self.prefix}…"

    def issue(self) -> str:
        """Save a new key, and return its secret for the only time."""
        secret = f"cg_{secrets.token_hex(32)}"
        self.prefix, self.digest = secret[:10], self.digest_of(secret)
        self.save()
        return secret

    @staticmethod
    def digest_of(secret: str) -> str:
        return sha256(secret.encode()).hexdigest()


def _limit(label: Any) -> Any:
    return models.PositiveIntegerField(
        label,
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Leave it empty for the deployment's default."),
    )


class Limits(Owned):
    """An account's exceptions to the deployment's limits."""

    merchant = models.OneToOneField(
        Merchant, models.CASCADE, verbose_name=_("merchant"), null=True, blank=True
    )
    platform = models.OneToOneField(
        Platform, models.CASCADE, verbose_name=_("platform"), null=True, blank=True
    )
    requests_per_minute = _limit(_("requests a minute"))
    jobs_per_hour = _limit(_("jobs an hour"))
    request_megabytes = _limit(_("megabytes in a request"))

    class Meta:
        verbose_name = _("limits")
        verbose_name_plural = _("limits")

    def __str__(self) -> str:
        return str(self.account)


class Usage(models.Model):
    """How much of one limit an account has used in the current minute or hour."""

    name = models.CharField(max_length=60, primary_key=True)
    window = models.BigIntegerField()
    used = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """A batch that came through the API, and how many of its rows have been stored."""

    batch = models.OneToOneField(Batch, models.CASCADE, primary_key=True)
    stored = models.PositiveIntegerField(default=0)
    canceled = models.BooleanField(default=False)  # the rows not yet stored are refused

    def __str__(self) -> str:
        return str(self.batch)


class Receipt(models.Model):
    """What a request with an Idempotency-Key created."""

    LIFETIME = timedelta(hours=24)

    account = models.CharField(max_length=30)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    job = models.ForeignKey(Job, models.CASCADE, "+", null=True)
    submission = models.ForeignKey(Submission, models.CASCADE, "+", null=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "key"], name="one_receipt")]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def delete_expired(cls) -> None:
        cls.objects.filter(created__lt=timezone.now() - cls.LIFETIME).delete()
