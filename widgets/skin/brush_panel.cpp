#include "widgets/skin/brush_panel.hpp"

#include "core/skin/skin_edits.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/skin/brush_tool.hpp"

#include <QCheckBox>

namespace rigwright {
namespace {

Status clearPaint(Character& character)
{
    for (Weighting& weighting : character.skin.edit().weightings)
        weighting.paint.clear();
    std::erase_if(character.skin.edit().weightings, [](const Weighting& each) { return each == Weighting{each.mesh}; });
    return {};
}

} // namespace

BrushPanel::BrushPanel(Document& document, BrushTool& tool)
    : Panel(document),
      m_clear(makeAction(this, {"clearPaint", tr("Clear Paint"), {}, {}, tr("Take back every stroke, on every mesh.")},
                         [this] { this->document().edit(tr("Clear Paint"), clearPaint); })),
      m_influences(hintLabel())
{
    auto* fields = new Form;
    QComboBox* mode = comboBox("brushMode");
    mode->addItems({tr("Add"), tr("Subtract"), tr("Smooth")});
    mode->setToolTip(tr("A vertex's weights always sum to 100%, so its other bones make up the difference."));
    connect(mode, &QComboBox::activated, this, [&tool](int index) { tool.brush.mode = static_cast<BrushMode>(index); });
    fields->addRow(tr("Brush"), mode);
    const auto addShare = [&](const QString& label, const NumberSpec& spec, const QString& tip, double& share) {
        auto* slider = new ValueSlider(spec);
        slider->setToolTip(tip);
        slider->display(100 * share);
        connect(slider, &ValueSlider::chosen, this, [&share](double percent) { share = percent / 100; });
        fields->addRow(label, slider);
    };
    addShare(tr("Radius"), {"brushRadius", 0, 20, 1, 0.5, "%"},
             tr("Of the character's size. At 0 it paints one vertex."), tool.radius);
    addShare(tr("Strength"), {"brushStrength", 1, 100, 0, 5, "%"}, tr("How far one stroke goes at the brush's centre"),
             tool.brush.strength);
    auto* mirrored = new QCheckBox(tr("Both sides"));
    mirrored->setObjectName("brushMirrored");
    mirrored->setToolTip(tr("Paint the other side too, for the bone's twin."));
    mirrored->setChecked(tool.brush.mirrored);
    connect(mirrored, &QCheckBox::toggled, this, [&tool](bool on) { tool.brush.mirrored = on; });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(fields);
    layout->addLayout(row({mirrored, pushButton(m_clear, m_clear->text())}));
    layout->addWidget(hintLabel(tr("Paint where the fault shows: pose the character first, or stop a clip there.")));
    layout->addWidget(makeLimits());
    layout->addStretch();
}

QWidget* BrushPanel::makeLimits()
{
    QDoubleSpinBox* most = numberBox({"mostInfluences", 1, mostBonesPerVertex, 0, 1});
    most->setValue(4);
    most->setToolTip(tr("The most bones that one vertex may have. Game engines often take 4."));
    QDoubleSpinBox* least = numberBox({"leastInfluence", 0, 50, 0, 1, "%"});
    least->setValue(1);
    least->setToolTip(tr("Weights under this percentage are dropped"));
    const ActionSpec spec{"limitInfluences", tr("Limit Every Mesh"), {}, {}, tr("It holds for later strokes too.")};
    QAction* limit = makeAction(this, spec, [this, most, least] {
        document().edit(tr("Limit Influences"), [&](Character& edited) {
            return limitInfluences(edited, static_cast<std::uint32_t>(most->value()), least->value() / 100);
        });
    });
    auto* fields = new Form;
    fields->addRow(headingLabel(tr("Influences")));
    fields->addRow(m_influences);
    fields->addRow(tr("At most"), most);
    fields->addRow(tr("Prune under"), least);
    fields->addRow(pushButton(limit, limit->text()));
    auto* limits = new QWidget;
    limits->setLayout(fields);
    return limits;
}

void BrushPanel::refresh()
{
    std::size_t most = 0;
    for (const Mesh& mesh : character().meshes)
        most = std::max(most, mesh.geometry->influencesPerVertex);
    m_influences->setText(tr("A vertex now has up to %1.").arg(most));
    m_clear->setEnabled(
        std::ranges::any_of(character().skin->weightings, [](const Weighting& each) { return !each.paint.empty(); }));
}

} // namespace rigwright
