#include "widgets/body/display_panel.hpp"

#include "widgets/body/body_actions.hpp"
#include "widgets/common/value_slider.hpp"

#include <QColorDialog>

namespace rigwright {

DisplayPanel::DisplayPanel(Document& document, const BodyActions& actions)
    : Panel(document), m_colour(new QPushButton), m_weight(new ValueSlider({.name = "displayColourWeight"}))
{
    m_colour->setObjectName("entityColour");
    m_colour->setToolTip(tr("The colour of every bone that has none of its own"));
    m_weight->setToolTip(tr("At 1 a bone shows its own colour, and at 0 the entity's"));
    connect(m_colour, &QPushButton::clicked, this, &DisplayPanel::chooseColour);
    m_weight->bind(document, tr("Set Display Colour Weight"), [](Character& character, double weight) {
        character.body.displayColourWeight = weight;
        return Status();
    });

    auto* fields = new Form;
    fields->addRow(tr("Entity colour"), m_colour);
    QVBoxLayout* layout = column(this);
    layout->setSpacing(6);
    layout->addWidget(headingLabel(tr("Display shapes")));
    layout->addWidget(pushButton(actions.displayTable, tr("Display Properties…")));
    layout->addLayout(
        row({pushButton(actions.autoCompute, tr("Auto Compute")), pushButton(actions.mirrorDisplay, tr("Mirror"))}));
    layout->addLayout(fields);
    layout->addWidget(plainLabel(tr("Display colour weight")));
    layout->addWidget(m_weight);
}

void DisplayPanel::chooseColour()
{
    const QColor colour = QColorDialog::getColor(QColor(character().body.entityRgb), this);
    if (colour.isValid())
        document().edit(tr("Set Entity Colour"), [&](Character& edited) {
            edited.body.entityRgb = colour.rgb() & RGB_MASK;
            return Status();
        });
}

void DisplayPanel::refresh()
{
    const QColor colour(character().body.entityRgb);
    QPixmap swatch(m_colour->iconSize());
    swatch.fill(colour);
    m_colour->setIcon(swatch);
    m_colour->setText(colour.name());
    m_weight->display(character().body.displayColourWeight);
}

} // namespace rigwright
