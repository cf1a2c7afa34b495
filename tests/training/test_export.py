import pytest

torch = pytest.importorskip("torch")

from cantilena.errors import CantilenaError  # noqa: E402
from cantilena.runtime import open_network  # noqa: E402
from cantilena.training.card import command, write_card  # noqa: E402
from cantilena.training.checkpoints import Run  # noqa: E402
from cantilena.training.export import export  # noqa: E402

AXES = {"tokens": {0: "batch", 1: "time"}}


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.embedding = torch.nn.Embedding(500, 128)
        self.lstm = torch.nn.LSTM(128, 128, batch_first=True)
        self.head = torch.nn.Linear(128, 200)

    def forward(self, tokens):
        return self.head(self.lstm(self.embedding(tokens))[0][:, -1])


def test_the_export_is_small_and_agrees_on_other_shapes(tmp_path):
    network, path = Network(), tmp_path / "new" / "network.onnx"
    error = export(network, path, {"tokens": torch.randint(500, (4, 6))}, ["logits"], AXES)
    tokens = torch.randint(500, (3, 11))
    (found,) = open_network(path).run(None, {"tokens": tokens.numpy()})
    assert 0 < error < 0.05
    assert found == pytest.approx(network(tokens).detach().numpy(), abs=0.02)
    assert path.stat().st_size < 1.1 * sum(p.numel() for p in network.parameters())


def test_a_layer_can_stay_in_float(tmp_path):
    inputs = {"tokens": torch.randint(500, (4, 6))}
    export(Network(), tmp_path / "a", inputs, ["logits"], AXES)
    export(Network(), tmp_path / "b", inputs, ["logits"], AXES, keep_float=["head"])
    growth = (tmp_path / "b").stat().st_size - (tmp_path / "a").stat().st_size
    assert growth == pytest.approx(3 * 128 * 200, rel=0.05)


def test_an_export_that_disagrees_replaces_nothing(tmp_path):
    path = tmp_path / "network.onnx"
    path.write_bytes(b"good")
    with pytest.raises(CantilenaError, match="not saved"):
        export(Network(), path, {"tokens": torch.randint(9, (4, 6))}, ["y"], AXES, tolerance=1e-6)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"good"]


def test_a_command_loses_the_folders_of_the_machine():
    arguments = ["train", "mle", "/home/ann/lakh", "--paper=../data/paper", "-o", "models/mle"]
    assert command(arguments) == "cantilena train mle lakh --paper=paper -o models/mle"


def test_a_card_has_data_time_and_figures(tmp_path):
    run = Run([{}, {}, {}], best_epoch=2, seconds=90, cpu_seconds=60, hardware="1 CPU thread")
    write_card(tmp_path, "toy", summary="A toy.", data="Sums.", figures={"Loss": 0.123456}, run=run)
    card = (tmp_path / "card.md").read_text()
    assert all(
        part in card for part in ("Sums.", "1.5 minutes", "Epoch 2 was", "| Loss | 0.1235 |")
    )
