#include "widgets/body/variant_panel.hpp"

#include "core/skin/variants.hpp"
#include "widgets/body/bone_column.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"

#include <QLineEdit>

namespace rigwright {
namespace {

constexpr int isGroupRole = Qt::UserRole;

Column weightColumn()
{
    return {.title = VariantPanel::tr("A weight"), .most = 1e6};
}

} // namespace

VariantPanel::VariantPanel(Document& document, Stage& stage)
    : Panel(document),
      m_groups(comboBox("variantGroup")),
      m_name(new QLineEdit),
      m_mode(comboBox("variantMode")),
      m_members(flatList("variantMembers", {tr("Member"), tr("Weight")})),
      m_add(makeAction(this, {"addVariantGroup", tr("Add a Group of Meshes"), "add"},
                       [this] {
                           m_current = character().body.variants.size();
                           this->document().edit(tr("Add Mesh Group"), [](Character& edited) {
                               addVariantGroup(edited);
                               return Status();
                           });
                       })),
      m_remove(makeAction(this, {"removeVariantGroup", tr("Remove the Group"), "remove"},
                          [this] {
                              change(tr("Remove Mesh Group"), [this](Character& edited) {
                                  removeVariantGroup(edited, m_current);
                                  return Status();
                              });
                          })),
      m_details(new QWidget)
{
    m_name->setObjectName("variantName");
    m_mode->addItems({tr("Wear all"), tr("Pick one, by weight")});
    m_members->setEditTriggers(QAbstractItemView::NoEditTriggers);
    QAction* pick =
        makeAction(this, {"pickVariant", tr("Try a Pick"), {}, {}, tr("Show what one of a crowd might wear.")},
                   [&stage] { stage.wear(stage.pick().value_or(0) + 1); });
    QAction* all = makeAction(this, {"showAllVariants", tr("Show All")}, [&stage] { stage.wear(std::nullopt); });

    auto* fields = new Form;
    fields->addRow(tr("Group"), m_groups);
    fields->addRow(tr("Name"), m_name);
    fields->addRow(tr("Rule"), m_mode);
    QVBoxLayout* details = column(m_details);
    details->setSpacing(4);
    details->addLayout(fields);
    details->addWidget(m_members, 1);
    details->addLayout(row({pushButton(pick, pick->text()), pushButton(all, all->text())}));
    QVBoxLayout* layout = column(this);
    layout->setSpacing(4);
    layout->addLayout(row({headingLabel(tr("Mesh variants")), nullptr, toolButton(m_add), toolButton(m_remove)}));
    layout->addWidget(hintLabel(tr("A mesh in no group is always worn.")));
    m_suggested->setToolTip(tr("These rigid meshes ride on one bone, so they may be alternatives."));
    QAction* accept = makeAction(
        this, {"groupSuggested", tr("Pick One"), {}, {}, tr("Group them, so that only one is worn.")}, [this] {
            m_current = character().body.variants.size();
            this->document().edit(tr("Add Mesh Group"), [this](Character& edited) {
                edited.body.variants.push_back(suggestedGroups(edited).at(m_suggested->currentIndex()));
                return Status();
            });
        });
    QHBoxLayout* offer = row({m_suggested, pushButton(accept, accept->text())});
    offer->setStretch(0, 1);
    m_offer->setLayout(offer);
    layout->addWidget(m_offer);
    layout->addWidget(m_details, 1);
    layout->addStretch();
    connectEdits();
}

void VariantPanel::connectEdits()
{
    connect(m_groups, &QComboBox::activated, this, [this](int group) {
        m_current = static_cast<std::size_t>(group);
        refresh();
    });
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (m_name->isModified())
            change(tr("Rename Mesh Group"), [this](Character& edited) {
                return renameVariantGroup(edited, m_current, m_name->text().simplified().toStdString());
            });
    });
    connect(m_mode, &QComboBox::activated, this, [this](int mode) {
        change(tr("Set Mesh Group Rule"), [&](Character& edited) {
            edited.body.variants[m_current].mode = static_cast<VariantMode>(mode);
            return Status();
        });
    });
    connect(m_members, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) { takeMember(*item); });
    connect(m_members, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item) {
        if (!item->text(1).isEmpty())
            m_members->editItem(item, 1);
    });
}

void VariantPanel::change(const QString& label, const std::function<Status(Character&)>& edit)
{
    if (m_current < character().body.variants.size())
        document().edit(label, edit);
}

void VariantPanel::takeMember(const QTreeWidgetItem& item)
{
    change(tr("Change Mesh Group"), [&](Character& edited) {
        Variant member{item.text(0).toStdString(), item.data(0, isGroupRole).toBool()};
        if (item.checkState(0) != Qt::Checked) {
            removeVariant(edited, m_current, member);
            return Status();
        }
        return weightColumn().parse(item.text(1).isEmpty() ? "1" : item.text(1)).and_then([&](const QVariant& weight) {
            member.weight = weight.toDouble();
            return setVariant(edited, m_current, member);
        });
    });
}

void VariantPanel::showMembers(const VariantGroup& group)
{
    std::vector<Variant> offered;
    for (const std::string& mesh : meshNamesOf(character()))
        offered.push_back({mesh});
    for (const VariantGroup& other : character().body.variants)
        if (other.name != group.name)
            offered.push_back({other.name, true});
    for (const Variant& member : group.members) // One whose mesh is gone can then still be taken out.
        if (!member.isGroup && std::ranges::count(character().meshes, member.name, &Mesh::name) == 0)
            offered.push_back(member);

    const QSignalBlocker quiet(m_members);
    const std::vector<QTreeWidgetItem*> items = resizeList(*m_members, offered.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto member = std::ranges::find_if(group.members, [&](const Variant& each) {
            return each.name == offered[i].name && each.isGroup == offered[i].isGroup;
        });
        const bool held = member != group.members.end();
        showName(*items[i], icon(offered[i].isGroup ? "template" : "mesh-solid"), toQt(offered[i].name));
        items[i]->setFlags(items[i]->flags() | Qt::ItemIsEditable);
        items[i]->setData(0, isGroupRole, offered[i].isGroup);
        items[i]->setCheckState(0, held ? Qt::Checked : Qt::Unchecked);
        items[i]->setText(1, held && group.mode == VariantMode::PickOne ? weightColumn().fullText(member->weight) : "");
    }
}

void VariantPanel::refresh()
{
    const std::vector<VariantGroup>& groups = character().body.variants;
    m_add->setEnabled(!character().meshes.empty());
    m_suggested->clear();
    for (const VariantGroup& group : suggestedGroups(character()))
        m_suggested->addItem(tr("%1 on %2").arg(group.members.size()).arg(toQt(group.name)));
    m_offer->setVisible(m_suggested->count() > 0);
    m_remove->setEnabled(!groups.empty());
    m_details->setVisible(!groups.empty());
    if (groups.empty())
        return;
    m_current = std::min(m_current, groups.size() - 1);
    m_groups->clear();
    for (const VariantGroup& group : groups)
        m_groups->addItem(toQt(group.name));
    m_groups->setCurrentIndex(static_cast<int>(m_current));
    m_name->setText(toQt(groups[m_current].name));
    m_mode->setCurrentIndex(static_cast<int>(groups[m_current].mode));
    showMembers(groups[m_current]);
}

} // namespace rigwright
