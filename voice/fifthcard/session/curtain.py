from .run_act import RunOptions as Tonight

__all__ = ["Tonight"]
