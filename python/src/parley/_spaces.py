import numpy as np
from gymnasium import spaces

from ._arrays import Arrays

# Most numbers lie from -1 to 1, but a gain or a surplus has no bound that holds in every game.
LARGEST = float(np.finfo(np.float32).max)


def observation_space(arrays: Arrays) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-LARGEST, LARGEST, (arrays.size,), np.float32),
        action_mask=spaces.MultiBinary(arrays.action_count),
    )
