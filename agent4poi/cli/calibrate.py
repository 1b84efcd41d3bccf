"""`agent4poi calibrate`."""

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json


def calibrate(
    labels: options.Labels,
    with_attributes: options.WithAttributes = False,
    encoding: options.Encoding = None,
    preset: options.Preset = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Fit a model's probabilities to your labels, and store the fit in the catalogue."""
    from agent4poi.eval.fitting import brier
    from agent4poi.eval.inputs import read_labels
    from agent4poi.eval.labelled import fit_calibration

    with options.opened(db, demo, model=model, base_url=base_url, preset=preset) as agent:
        rows = read_labels(labels, agent.store.catalogue, encoding)
        fitted, examples = fit_calibration(agent, rows, with_attributes=with_attributes)
        before, after = brier(agent.calibration, examples), brier(fitted, examples)
        agent.save_calibration(fitted)
        identity = agent.reasoner.identity
    if as_json:
        scores = {"brier_before": before, "brier_after": after}
        print_json({"model": identity, "cases": len(examples), "calibration": fitted, **scores})
        return
    weights = ", ".join(f"{name} {weight:+.2f}" for name, weight in fitted.weights.items())
    for line in (
        f"Stored a calibration for {identity}, from {len(examples):,} of {len(rows):,} labels.",
        f"Weights: bias {fitted.bias:+.2f}, {weights}.",
        f"Brier score on those same labels: {before:.3f} before, {after:.3f} now.",
        "`agent4poi eval verdicts` measures it on questions that are left out.",
    ):
        output.print(plain(line), soft_wrap=True)
