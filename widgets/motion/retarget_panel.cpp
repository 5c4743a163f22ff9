#include "widgets/motion/retarget_panel.hpp"

#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"

#include <QMenu>
#include <QPushButton>
#include <QStandardItemModel>

namespace rigwright {
namespace {

/// From one top to the next, in sizes of the character.
constexpr double hillWavelength = 5;

} // namespace

RetargetPanel::RetargetPanel(ClipActions& clips)
    : ClipPanel(clips),
      m_heading(hintLabel()),
      m_fields(new QWidget),
      m_method(withTip(comboBox("retargetMethod"),
                       tr("The body plan works between any two creatures.\nShared rotations need the same bones."))),
      m_travel(withTip(comboBox("travel"), tr("Whether it crosses the ground. The pelvis keeps its bounce."))),
      m_hills(withTip(numberBox({"hillHeight", 0, 100, 2, 0.05, " m"}),
                      tr("The height in metres of the hills that the feet are planted on"))),
      m_lockFeet(tickBox("lockFeet", tr("Plant feet"), tr("Hold each foot still while it is on the ground."))),
      m_mirror(tickBox("mirrorClip", tr("Mirror"), tr("Swap left and right."))),
      m_bodyContacts(tickBox("bodyContacts", tr("Body contacts"),
                             tr("Keep the skin on the ground where the source's is, hands on what they touch,\nand "
                                "arms out of the body."))),
      m_pairs(flatList("limbPairs", {tr("Limb"), tr("Driven by")})),
      m_report(hintLabel())
{
    m_method->addItems({tr("By body plan"), tr("Share rotations")});
    m_travel->addItems({tr("As the source"), tr("In place"), tr("Root motion")});
    m_hills->setSpecialValueText(tr("Flat"));
    m_report->setObjectName("retargetReport");
    m_report->setToolTip(tr("Slide is the speed of planted feet over the ground. Penetration is how far the skin goes "
                            "under it.\nReach error is how far hands and feet miss where the motion wants them."));

    auto* fields = new Form;
    fields->addRow(tr("Method"), m_method);
    fields->addRow(tr("Travel"), m_travel);
    fields->addRow(tr("Hills"), m_hills);
    QVBoxLayout* parts = column(m_fields);
    parts->setSpacing(5);
    parts->addLayout(fields);
    parts->addLayout(row({m_lockFeet, m_mirror}));
    parts->addLayout(row({m_bodyContacts, pushButton(clips.correctSource, tr("Correct Source…"))}));
    parts->addWidget(m_pairs, 1);
    parts->addWidget(m_report);
    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(m_heading);
    layout->addWidget(m_fields, 1);
    layout->addStretch();
    connectEdits();
}

void RetargetPanel::connectEdits()
{
    connect(m_method, &QComboBox::activated, this, [this](int method) {
        change(tr("Set Retargeting Method"),
               [&](RetargetOptions& edited) { edited.method = static_cast<RetargetMethod>(method); });
    });
    connect(m_travel, &QComboBox::activated, this, [this](int travel) {
        change(tr("Set Travel"), [&](RetargetOptions& edited) { edited.travel = static_cast<Travel>(travel); });
    });
    connect(m_hills, &QDoubleSpinBox::valueChanged, this, [this](double height) {
        change(tr("Set Hills"), [&](RetargetOptions& edited) {
            edited.ground = height > 0 ? Hills{height, hillWavelength * stage().size()} : Hills();
        });
    });
    connect(m_lockFeet, &QCheckBox::clicked, this,
            [this](bool on) { change(tr("Plant Feet"), [&](RetargetOptions& edited) { edited.lockFeet = on; }); });
    connect(m_mirror, &QCheckBox::clicked, this,
            [this](bool on) { change(tr("Mirror Clip"), [&](RetargetOptions& edited) { edited.mirror = on; }); });
    connect(m_bodyContacts, &QCheckBox::clicked, this, [this](bool on) {
        change(tr("Body Contacts"), [&](RetargetOptions& edited) { edited.bodyContacts = on; });
    });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_pairs, signal, this, [this](const QTreeWidgetItem* item) { offerDrivers(*item); });
}

void RetargetPanel::change(const QString& label, const std::function<void(RetargetOptions&)>& edit)
{
    RetargetOptions edited = options();
    edit(edited);
    if (edited == options() && clips().selected().size() < 2)
        return;
    clips().changeSelected(label, [&](ClipRecipe& recipe) {
        edited = retargetOptionsOf(recipe);
        edit(edited);
        recipe.retarget.reset();
        if (edited != retargetOptionsOf(recipe))
            recipe.retarget = edited;
    });
}

const Character* RetargetPanel::source() const
{
    if (clips().recipe() == nullptr || !isBorrowed(*clips().recipe()))
        return clips().current().empty() ? nullptr : &character();
    return clips().made() != nullptr ? clips().made()->performer.get() : nullptr;
}

RetargetOptions RetargetPanel::options() const
{
    return retargetOptionsOf(clips().recipe() != nullptr ? *clips().recipe() : ClipRecipe());
}

void RetargetPanel::offerDrivers(const QTreeWidgetItem& item)
{
    const MappingNode* limb = findNode(character().mapping, idOf<NodeId>(item));
    if (limb == nullptr || source() == nullptr || findChild<QMenu*>("drivers") != nullptr)
        return;
    auto* menu = new QMenu(this);
    menu->setObjectName("drivers");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const std::optional<std::string>& driver) {
        menu->addAction(text, this, [this, target = limb->name, driver] {
            change(tr("Pair Limb"), [&](RetargetOptions& edited) {
                std::erase_if(edited.pairs, [&](const LimbPair& pair) { return pair.target == target; });
                if (driver)
                    edited.pairs.push_back({target, *driver});
            });
        });
    };
    offer(tr("Automatic"), std::nullopt);
    offer(tr("Nothing: keep the rest pose"), "");
    menu->addSeparator();
    for (const std::string& driver : possibleDrivers(*source(), character(), limb->name))
        offer(literalCaption(toQt(driver)), driver);
    menu->popup(m_pairs->viewport()->mapToGlobal(m_pairs->visualItemRect(&item).bottomLeft()));
    document().selectNodes({limb->id});
}

void RetargetPanel::showPairs(const Character& source, const RetargetOptions& options)
{
    const std::vector<LimbPair> pairs = pairLimbs(source, character(), options.pairs);
    const std::vector<QTreeWidgetItem*> items = resizeList(*m_pairs, pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const MappingNode& limb = *findNode(character().mapping, pairs[i].target);
        const bool chosen = std::ranges::count(options.pairs, limb.name, &LimbPair::target) > 0;
        QFont font = m_pairs->font();
        font.setBold(chosen);
        showEntry(*items[i], limb.id, iconOf(useOf(limb.type, limb.side)), toQt(limb.name));
        items[i]->setText(1, (pairs[i].source.empty() ? tr("nothing") : toQt(pairs[i].source)) + " ▾");
        items[i]->setFont(1, font);
        items[i]->setToolTip(1, chosen ? tr("Your choice. Click to change it.")
                                       : tr("Paired by kind, side and place. Click to change it."));
    }
}

void RetargetPanel::showReport()
{
    const MadeClip* made = clips().made();
    m_report->setVisible(made != nullptr && made->retargeted);
    if (made == nullptr || !made->retargeted)
        return;
    const RetargetReport& report = made->report;
    const auto milli = [](double value) { return QString::number(1000 * value, 'f', value < 0.1 ? 1 : 0); };
    m_report->setText(tr("Slide: %1 mm/s, at worst %2\nGround penetration: %3 mm\nArms in the body: %6 mm\nReach "
                         "error: %4 mm, at worst %5")
                          .arg(milli(report.meanSlide), milli(report.worstSlide),
                               milli(std::max(report.penetration, report.skinInGround)), milli(report.meanReachError),
                               milli(report.worstReachError), milli(report.skinInBody)));
}

void RetargetPanel::refresh()
{
    const Character* from = source();
    m_fields->setVisible(from != nullptr);
    const std::size_t selected = clips().selected().size();
    m_heading->setVisible(from == nullptr || from == &character() || selected > 1);
    m_heading->setText(from == nullptr ? tr("Choose a clip, or drop another rig's file on the list.")
                                       : tr("This clip is the character's own."));
    if (selected > 1)
        m_heading->setText(tr("Changes apply to all %1 selected clips.").arg(selected));
    if (from == nullptr)
        return;
    const RetargetOptions shown = options();
    const Status sharable = canShareRotations(*from, character());
    QStandardItem* sharing = qobject_cast<QStandardItemModel*>(m_method->model())->item(1);
    sharing->setEnabled(sharable.has_value());
    sharing->setToolTip(sharable ? QString() : literalToolTip(sentence(sharable.error())));
    m_method->setCurrentIndex(static_cast<int>(shown.method));
    m_travel->setCurrentIndex(static_cast<int>(shown.travel));
    showValue(m_hills, shown.ground.height);
    const MadeClip* made = clips().made();
    const bool retargeted = made != nullptr && made->retargeted;
    m_lockFeet->setChecked(shown.lockFeet.value_or(retargeted && made->retargeted->feetLocked));
    m_bodyContacts->setChecked(shown.bodyContacts);
    m_mirror->setChecked(shown.mirror);
    // Shared rotations use no IK.
    for (QWidget* control : std::initializer_list<QWidget*>{m_hills, m_lockFeet, m_bodyContacts, m_pairs})
        control->setEnabled(shown.method == RetargetMethod::BodyPlan);
    showPairs(*from, shown);
    showReport();
}

} // namespace rigwright
