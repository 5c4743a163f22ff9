#pragma once

#include "core/base/diagnostic.hpp"
#include "core/constraints/keys.hpp"
#include "widgets/window/workspace.hpp"

namespace rigwright {

/// What the Constraints mode is working on: a bone or a null, one of its constraints, and a point of a path.
/// It follows the document's selection, and never names what an edit has removed.
class ConstraintFocus : public QObject {
    Q_OBJECT

public:
    using TargetSlot = BoneOrNull Constraint::*;

    ConstraintFocus(Document& document, Stage& stage, QObject* parent);

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] Stage& stage() const { return m_stage; }
    [[nodiscard]] KeyTime time() const;

    [[nodiscard]] BoneOrNull subject() const;
    [[nodiscard]] const Null* null() const;
    [[nodiscard]] std::optional<ConstraintIndex> index() const;
    [[nodiscard]] const Constraint* constraint() const;
    [[nodiscard]] std::optional<std::size_t> pathPoint() const;
    /// The target that the next click in the viewport or the bone tree sets, or null.
    [[nodiscard]] TargetSlot picking() const { return index() ? m_picking : nullptr; }

    void select(const BoneOrNull& subject);
    void select(ConstraintIndex index);
    void selectPathPoint(std::size_t point);
    void setPicking(TargetSlot slot);

    /// Edits the constraint in focus, as one undo step.
    bool edit(const QString& label, const std::function<void(Constraint&)>& change) const;

signals:
    void changed();
    void boneSelected();

private:
    void followSelection();
    void takeAsTarget(BoneIndex bone, TargetSlot slot, ConstraintIndex index);

    Document& m_document;
    Stage& m_stage;
    std::optional<NullId> m_null;
    std::optional<ConstraintIndex> m_index;
    std::optional<std::size_t> m_point;
    TargetSlot m_picking = nullptr;
    std::optional<ConstraintIndex> m_pickingFor;
    std::weak_ptr<const Character> m_pickingIn; ///< In any other, `m_pickingFor` may be another constraint.
};

} // namespace rigwright
