import string

import pytest


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    """Folders of a causal and a masked model with random weights, which read letter by letter."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    letters = [*string.ascii_lowercase, *"',.!?，。我你的爱心"]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    tokenizer = transformers.BertTokenizer(vocab={token: n for n, token in enumerate(tokens)})
    shape = {
        "vocab_size": len(tokens),
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "initializer_range": 0.3,
    }
    torch.manual_seed(0)
    networks = {
        "causal": transformers.LlamaForCausalLM(transformers.LlamaConfig(**shape)),
        "masked": transformers.BertForMaskedLM(transformers.BertConfig(**shape)),
    }
    folders = {kind: tmp_path_factory.mktemp(kind) for kind in networks}
    for kind, network in networks.items():
        network.save_pretrained(folders[kind])
        tokenizer.save_pretrained(folders[kind])
    return folders
