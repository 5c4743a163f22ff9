#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QTreeWidget;

namespace rigwright {

class ValueSlider;

/// The roll bones: add one of those that are eligible, remove one, or set its share.
class RollBoneList : public Panel {
    Q_OBJECT

public:
    explicit RollBoneList(Document& document, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    [[nodiscard]] std::optional<BoneIndex> selectedRollBone() const;
    void editSelected(const QString& label, const std::function<Status(Character&, BoneIndex)>& change);
    void addChosen();
    void showEligible();

    QComboBox* m_eligible;
    QAction* m_add;
    QAction* m_remove;
    QTreeWidget* m_list;
    ValueSlider* m_share;
    QAction* m_resetShare;
};

} // namespace rigwright
