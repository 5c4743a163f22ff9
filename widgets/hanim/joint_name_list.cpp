#include "widgets/hanim/joint_name_list.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"

#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>

namespace rigwright {
namespace {

constexpr int jointColumn = 1;
constexpr int remarkColumn = 2;

QString ownNameText()
{
    return QObject::tr("(its own name)");
}

/// A list of the standard's joints, in which typing finds any part of a name.
class JointChooser : public QStyledItemDelegate {
public:
    JointChooser(JointNameList::Rename rename, QObject* parent)
        : QStyledItemDelegate(parent), m_rename(std::move(rename))
    {
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        if (index.column() != jointColumn)
            return nullptr;
        auto* box = new QComboBox(parent);
        box->setObjectName("hanimJointChooser");
        box->addItem(ownNameText());
        for (const hanim::JointFacts& facts : hanim::standardJoints()) {
            box->addItem(toQt(facts.name));
            box->setItemData(
                box->count() - 1,
                tr("Moves the segment %1. In level %2 and above.").arg(toQt(facts.segment), toQt(nameOf(facts.level))),
                Qt::ToolTipRole);
        }
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setMaxVisibleItems(16);
        box->completer()->setFilterMode(Qt::MatchContains);
        box->completer()->setCompletionMode(QCompleter::PopupCompletion);
        connect(box, &QComboBox::activated, this,
                [this, box, row = QPersistentModelIndex(index)] { setModelData(box, nullptr, row); });
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        auto* box = qobject_cast<QComboBox*>(editor);
        box->setCurrentIndex(box->findText(index.data().toString()));
        box->lineEdit()->selectAll();
    }

    /// What is no joint's name leaves the row as it was.
    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override
    {
        const QString text = qobject_cast<QComboBox*>(editor)->currentText().trimmed();
        const auto joint = hanim::findStandardJoint(text.toStdString());
        if (text != index.data().toString() && (joint || text.isEmpty() || text == ownNameText()))
            m_rename(static_cast<BoneIndex>(index.siblingAtColumn(0).data(Qt::UserRole).toUInt()), joint);
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 10});
    }

private:
    JointNameList::Rename m_rename;
};

} // namespace

JointNameList::JointNameList(Rename rename, QWidget* parent)
    : QWidget(parent), m_list(flatList("hanimJoints", {tr("Bone"), tr("H-Anim joint"), tr("Remark")}))
{
    m_list->setItemDelegate(new JointChooser(std::move(rename), this));
    m_list->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_list->header()->setSectionResizeMode(jointColumn, QHeaderView::Fixed);
    m_list->setColumnWidth(jointColumn, fontMetrics().horizontalAdvance("r_carpal_proximal_interphalangeal_2") + 48);
    m_list->header()->setSectionResizeMode(remarkColumn, QHeaderView::Stretch);
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        if (clicked == jointColumn)
            m_list->editItem(item, jointColumn);
    });

    auto* search = new QLineEdit;
    search->setObjectName("hanimSearch");
    search->setPlaceholderText(tr("Find a bone or a joint"));
    search->setToolTip(tr("Shows only the rows that hold this text."));
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, this, &JointNameList::filter);

    QVBoxLayout* layout = column(this);
    layout->setSpacing(6);
    layout->addWidget(search);
    layout->addWidget(m_list, 1);
}

void JointNameList::showNames(const Character& character, const hanim::Figure& figure)
{
    const std::vector<BoneIndex> bones = includedBones(character);
    const hanim::JointNames suggested = hanim::suggestedJointNames(character);
    const hanim::JointNames names = hanim::jointNamesOf(character);
    const auto textOf = [](std::optional<hanim::StandardJoint> joint) {
        return joint ? toQt(hanim::factsOf(*joint).name) : ownNameText();
    };
    const auto items = resizeList(*m_list, bones.size());
    for (std::size_t row = 0; row < bones.size(); ++row) {
        const BoneIndex bone = bones[row];
        const hanim::Joint& carrier = figure.joints[figure.carriers[bone]];
        QString remark;
        if (carrier.bone != bone)
            remark = character.skeleton[bone].type == BoneType::Group ? tr("Not a joint") : tr("Dropped at this level");
        else if (names[bone] != suggested[bone])
            remark = suggested[bone] ? tr("In place of %1").arg(textOf(suggested[bone])) : tr("Not from the mapping");

        QTreeWidgetItem& item = *items[row];
        showEntry(item, bone, {}, toQt(character.skeleton[bone].name));
        item.setFlags(item.flags() | Qt::ItemIsEditable);
        item.setText(jointColumn, textOf(names[bone]));
        item.setToolTip(jointColumn, tr("Click to choose another name."));
        item.setText(remarkColumn, remark);
        item.setToolTip(remarkColumn, remark);
        const QVariant quiet = palette().placeholderText();
        item.setData(jointColumn, Qt::ForegroundRole, names[bone] ? QVariant() : quiet);
        item.setData(remarkColumn, Qt::ForegroundRole, quiet);
    }
}

void JointNameList::filter(const QString& text)
{
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *m_list->topLevelItem(row);
        item.setHidden(!(item.text(0) + '\n' + item.text(jointColumn)).contains(text, Qt::CaseInsensitive));
    }
}

} // namespace rigwright
