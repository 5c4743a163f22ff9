#pragma once

#include "core/body/physics_edits.hpp"
#include "widgets/window/workspace.hpp"

#include <QDialog>
#include <QPointer>

namespace rigwright {

/// The commands that open the two tables, and that act on many bones at once.
class BodyActions : public QObject {
    Q_OBJECT

public:
    BodyActions(const PageContext& context, QWidget* page);

    QAction* const displayTable;
    QAction* const autoCompute;
    QAction* const mirrorDisplay;
    QAction* const physicsTable;
    QAction* const load;
    QAction* const resetLimits;
    QAction* const limitsFromClips;
    QAction* const resetAll;
    QAction* const mirrorPhysics;

    /// "21 bodies, 74.2 kg in all"
    [[nodiscard]] QString massSummary() const;
    [[nodiscard]] double kilograms() const;
    void setKilograms(double wanted);

    /// While this is enabled, Escape in a table triggers it and does not cancel the table.
    void setRagdollReset(QAction& reset) { m_ragdollReset = &reset; }

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// The user has turned to this layer's table.
    void layerWanted(rigwright::BodyLayer layer);

private:
    void keepViewportClear();
    void showTable(BodyLayer layer);
    void fitDisplayShapes();
    void mirror(BodyLayer layer);
    void loadPhysics();
    void takeLimitsFromClips();
    [[nodiscard]] std::vector<BoneIndex> selectedOrAll() const;
    /// Reads the geometry file first, if the character ought to have meshes and has none.
    void withGeometry(const std::function<void()>& then);
    [[nodiscard]] const BodyFit& fitToGeometry();

    PageContext m_context;
    QWidget* m_page;
    QPointer<QAction> m_ragdollReset;
    std::array<QPointer<QDialog>, 2> m_tables; ///< By layer.
    std::optional<Character> m_withGeometry;   ///< The character as it was when that file was read, with its meshes.
    std::optional<BodyFit> m_geometryFit;
};

} // namespace rigwright
