"""Convert a flan-t5 checkpoint to CTranslate2 int8 with NumPy alone, so no PyTorch is needed."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from safetensors import safe_open
from tokenizers import Tokenizer

from agent4poi.errors import ModelError


def convert_t5(source: Path, target: Path) -> None:
    """Read `config.json`, `tokenizer.json` and `model.safetensors`; write a model folder."""
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    if config.get("model_type") != "t5" or config.get("tie_word_embeddings", True):
        raise ModelError(f"{source} does not hold a flan-t5 model.")
    spec = TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    max_distance = np.int32(config.get("relative_attention_max_distance", 128))
    with safe_open(source / "model.safetensors", framework="numpy") as weights:
        spec.encoder.embeddings[0].weight = weights.get_tensor("shared.weight")
        spec.decoder.embeddings.weight = weights.get_tensor("shared.weight")
        spec.decoder.projection.weight = weights.get_tensor("lm_head.weight")
        _fill_stack(spec.encoder, "encoder", weights, max_distance)
        _fill_stack(spec.decoder, "decoder", weights, max_distance)

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # The embedding matrix is padded beyond the tokenizer's last token.
    tokens = [tokenizer.id_to_token(i) or f"<unused_{i}>" for i in range(config["vocab_size"])]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill_stack(stack: Any, name: str, weights: Any, max_distance: np.int32) -> None:
    def joined(prefix: str, *parts: str) -> Any:
        return np.concatenate([weights.get_tensor(f"{prefix}.{part}.weight") for part in parts])

    stack.scale_embeddings = False
    stack.layer_norm.gamma = joined(name, "final_layer_norm")
    # T5 keeps one position bias, in the first block, for the whole stack.
    position_bias = joined(f"{name}.block.0.layer.0.SelfAttention", "relative_attention_bias")
    for number, layer in enumerate(stack.layer):
        block = f"{name}.block.{number}.layer"
        attention = layer.self_attention
        attention.queries_scale = 1.0
        attention.relative_attention_bias = position_bias
        attention.relative_attention_max_distance = max_distance
        attention.layer_norm.gamma = joined(f"{block}.0", "layer_norm")
        attention.linear[0].weight = joined(f"{block}.0.SelfAttention", "q", "k", "v")
        attention.linear[1].weight = joined(f"{block}.0.SelfAttention", "o")
        feed_forward = f"{block}.1"
        if name == "decoder":
            cross = layer.attention
            cross.queries_scale = 1.0
            cross.layer_norm.gamma = joined(f"{block}.1", "layer_norm")
            cross.linear[0].weight = joined(f"{block}.1.EncDecAttention", "q")
            cross.linear[1].weight = joined(f"{block}.1.EncDecAttention", "k", "v")
            cross.linear[2].weight = joined(f"{block}.1.EncDecAttention", "o")
            feed_forward = f"{block}.2"
        layer.ffn.layer_norm.gamma = joined(feed_forward, "layer_norm")
        layer.ffn.linear_0.weight = joined(feed_forward, "DenseReluDense.wi_0")
        layer.ffn.linear_0_noact.weight = joined(feed_forward, "DenseReluDense.wi_1")
        layer.ffn.linear_1.weight = joined(feed_forward, "DenseReluDense.wo")
