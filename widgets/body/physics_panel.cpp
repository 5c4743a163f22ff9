#include "widgets/body/physics_panel.hpp"

#include "widgets/body/body_actions.hpp"
#include "widgets/body/body_tool.hpp"
#include "widgets/body/simulation.hpp"
#include "widgets/body/view_toggle.hpp"
#include "widgets/common/controls.hpp"

namespace rigwright {

PhysicsPanel::PhysicsPanel(Document& document, BodyActions& actions, Simulation& simulation, BodyView& view,
                           Viewport& viewport)
    : Panel(document),
      drop(makeAction(
          this, {"dropRagdoll", tr("Dr&op Ragdoll"), "play", Qt::CTRL | Qt::Key_G, tr("Lift it, tilt it and let go.")},
          [&simulation] { simulation.drop(); })),
      push(makeAction(this,
                      {"pushRagdoll", tr("P&ush Ragdoll"), {}, {}, tr("Shove the selected bone, or else the chest.")},
                      [&simulation] { simulation.push(); })),
      reset(makeAction(this, {"resetRagdoll", tr("Reset Ra&gdoll"), "reset"}, [&simulation] { simulation.reset(); })),
      m_actions(actions),
      m_simulation(simulation),
      m_mass(hintLabel()),
      m_kilograms(numberBox({"kilograms", 0.001, 1e9, 3, 1, tr(" kg")})),
      m_state(hintLabel())
{
    m_mass->setObjectName("totalMass");
    m_state->setObjectName("ragdollState");
    m_state->setMinimumHeight(3 * fontMetrics().lineSpacing()); // So that what is below stays put.
    m_state->setAlignment(Qt::AlignTop);
    auto* gravity = new QCheckBox(tr("Gravity"));
    gravity->setObjectName("gravity");
    gravity->setChecked(true);
    connect(gravity, &QCheckBox::toggled, &simulation, &Simulation::setGravity);

    QVBoxLayout* layout = column(this);
    layout->setContentsMargins(8, 4, 8, 8);
    layout->setSpacing(6);
    layout->addWidget(headingLabel(tr("Ragdoll")));
    layout->addLayout(
        row({pushButton(drop, tr("Drop"), true), pushButton(push, tr("Push")), pushButton(reset, tr("Reset"))}));
    layout->addWidget(gravity);
    layout->addWidget(viewToggle("showBodies", tr("Show bodies"), view.bodies, viewport));
    layout->addWidget(viewToggle("showAllLimits", tr("Show every joint's limits"), view.allLimits, viewport));
    layout->addWidget(m_state);
    layout->addWidget(headingLabel(tr("Bodies and joints")));
    layout->addWidget(m_mass);
    m_kilograms->setToolTip(tr("Shared among the bodies by their volume. Small ones get a little more."));
    connect(m_kilograms, &QDoubleSpinBox::valueChanged, &actions, &BodyActions::setKilograms);
    auto* fields = new Form;
    fields->addRow(tr("Total mass"), m_kilograms);
    layout->addLayout(fields);
    layout->addWidget(pushButton(actions.physicsTable, tr("Physics Properties…")));
    for (QAction* action : {actions.mirrorPhysics, actions.limitsFromClips, actions.resetLimits})
        layout->addWidget(pushButton(action, action->iconText()));
    layout->addLayout(row({pushButton(actions.load, actions.load->iconText()),
                           pushButton(actions.resetAll, actions.resetAll->iconText())}));
    layout->addStretch();

    connect(&simulation, &Simulation::changed, this, &PhysicsPanel::showSimulation);
    showSimulation();
}

void PhysicsPanel::refresh()
{
    m_mass->setText(m_actions.massSummary());
    showValue(m_kilograms, m_actions.kilograms());
}

void PhysicsPanel::showSimulation()
{
    const Ragdoll* ragdoll = m_simulation.ragdoll();
    reset->setEnabled(ragdoll != nullptr);
    if (!ragdoll) {
        m_state->setText(tr("Click a body to see its joint's limits, and to move, turn or scale it."));
    } else if (const auto seconds = ragdoll->settledAt()) {
        const RagdollStrain strain = ragdoll->strain();
        m_state->setText(tr("At rest after %1 s.\nWidest gap at a joint: %2% of its size.\nFurthest past a limit: %3°.")
                             .arg(*seconds, 0, 'f', 1)
                             .arg(100 * strain.separation, 0, 'f', 2)
                             .arg(strain.limitDegrees, 0, 'f', 1));
    } else {
        m_state->setText(tr("Moving…"));
    }
}

} // namespace rigwright
