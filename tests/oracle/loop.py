"""The update rules as the textbooks give them, run far past a clip's end."""

import numpy as np

RULES = ("plain", "momentum", "adagrad", "rmsprop", "adam")


@np.errstate(all="ignore")
def far_path(cost, rule, alpha, recorded, steps, beta=0.9, beta1=0.9, beta2=0.999, epsilon=1e-8):
    """Up to overflow. Each recorded step is checked and then adopted, so that chaos cannot part the two early."""
    point, v, s = recorded[0], 0.0, 0.0
    path = np.full((steps + 1, len(point)), np.nan)
    path[0] = point
    for t in range(1, steps + 1):
        g = cost.gradient(point)
        if rule in ("rmsprop", "adam") and t >= len(recorded) and "abs" not in cost.text:
            # These two would rest for ever on a slope that happened to round to zero, as another's might not.
            g = np.where((g == 0) & (s > 0), 1e-17, g)
        if rule == "plain":
            move = g
        elif rule == "momentum":
            move = v = beta * v + g
        elif rule == "nesterov":
            v = beta * v + g
            move = g + beta * v
        elif rule == "adam":
            v, s = beta1 * v + (1 - beta1) * g, beta2 * s + (1 - beta2) * g * g
            move = v / (1 - beta1**t) / (np.sqrt(s / (1 - beta2**t)) + epsilon)
        else:
            s = s + g * g if rule == "adagrad" else beta * s + (1 - beta) * g * g
            move = g / (np.sqrt(s) + epsilon)
        point = point - alpha * move
        if t < len(recorded):
            is_near = np.abs(point - recorded[t]).max() <= 1e-5 * (1 + alpha + np.abs(point).max())
            # Exactly on a kink, or past any useful size, rounding picks the slope.
            assert is_near or "abs" in cost.text or np.abs(recorded[:t]).max() > 1e6, f"step {t} differs"
            point = recorded[t]
        path[t] = point
        if t % 500 == 0 and t > len(recorded):
            if not np.isfinite(point).all():
                break
            if rule in ("plain", "momentum", "nesterov", "adagrad") and (path[t - 400 : t] == point).all():
                path[t:] = point
                break
    is_sound = np.isfinite(path).all(axis=1)
    return path if is_sound.all() else path[: is_sound.argmin()]
