"""What a log's column holds, going by its name."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    STEP = "step"
    EPOCH = "epoch"
    INDEX = "index"
    LOSS = "loss"
    HELD_OUT = "held_out"
    ALPHA = "alpha"
    WEIGHT = "weight"
    BIAS = "bias"
    SLOPE = "slope"
    """Of the cost, by b."""
    UNNAMED = "unnamed"


_LOSS = re.compile(r"(^| )(\w*loss(es)?|costs?|j|mse|objective|error|nll)( |$)|损失|代价")
_HELD_OUT = re.compile(r"(^| )(val(id(ation)?)?|test(ing)?|eval|dev|cv|hold ?out|held ?out)( |loss|$)|验证|测试")
_NOT_A_LOSS = re.compile(r"^d j|(^| )(min|max|best|scale|std|grad|weight|dj)( |$)")
_OF_THE_OTHERS = {
    Role.STEP: r"((trainer|train) )?(global )?(steps?|iter(ation)?s?|it|i|k|t|n|updates?|batch)|步数?|迭代(次数)?",
    Role.EPOCH: r"((trainer|train) )?epochs?|轮[次数]?",
    Role.INDEX: r"index",
    Role.ALPHA: r"(train )?(lr( \w+)?|learning ?rate|alpha|α|eta|η)|学习率",
    Role.SLOPE: r"(d ?j ?)?d ?b|grad(ient)? b|b grad",
    Role.BIAS: r"(\w+ )?bias( 0)?|b( 0)?|c|intercept|偏置|截距",
    Role.WEIGHT: r"((\w+ )?weights?|w|m|slope|coefs?|theta|θ|param(eter)?s?|points?|权重)( \d+)*|(p|beta|x)( \d+)+",
    Role.UNNAMED: r"|value|\d+",
}


def words_of(name: str) -> str:
    """'Train/Loss', 'trainLoss' and 'train_loss' all give 'train loss', and 'w[0]' gives 'w 0'."""
    plain = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200])).casefold()
    return " ".join(re.findall(r"[^\W\d_]+|\d+", plain))


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role | None:
    words = words_of(name)
    if _LOSS.search(words) and not _NOT_A_LOSS.search(words):
        return Role.HELD_OUT if _HELD_OUT.search(words) else Role.LOSS
    return next((role for role, pattern in _OF_THE_OTHERS.items() if re.fullmatch(pattern, words)), None)
