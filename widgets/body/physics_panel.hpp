#pragma once

#include "widgets/common/panel.hpp"

class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class BodyActions;
class Simulation;
class Viewport;
struct BodyView;

/// The ragdoll's controls, and the ways in to its physics.
class PhysicsPanel : public Panel {
    Q_OBJECT

public:
    PhysicsPanel(Document& document, BodyActions& actions, Simulation& simulation, BodyView& view, Viewport& viewport);

    QAction* const drop;
    QAction* const push;
    QAction* const reset;

protected:
    void refresh() override;

private:
    void showSimulation();

    BodyActions& m_actions;
    Simulation& m_simulation;
    QLabel* m_mass;
    QDoubleSpinBox* m_kilograms;
    QLabel* m_state;
};

} // namespace rigwright
