#include "widgets/motion/behaviour_panel.hpp"

#include "core/io/open_character.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/recipes.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/window/file_dialogs.hpp"

namespace rigwright {

BehaviourPanel::BehaviourPanel(ClipActions& clips)
    : ClipPanel(clips),
      m_hint(hintLabel(tr(
          "A behaviour is a clip under the name of what the character does: idle, walk, run. Choose a "
          "clip on the timeline and add it here. Several can then be blended, and a crowd draws on them by weight."))),
      m_fields(new QWidget),
      m_list(flatList("behaviourList", {tr("Behaviour"), tr("Weight")})),
      m_clip(withTip(comboBox("behaviourClip"), tr("The clip that it plays"))),
      m_weight(withTip(new ValueSlider({"behaviourWeight", 0, 100, 0, 5, "%"}),
                       tr("Its part in the blend, in percent, against the other enabled behaviours"))),
      m_loop(tickBox("behaviourLoops", tr("Repeats"), tr("Otherwise it holds its last pose."))),
      m_inStep(tickBox("blendInStep", tr("In step"),
                       tr("Stretch the clips' cycles to one length, so that a walk's steps meet a run's.\n"
                          "Otherwise each keeps its own pace."))),
      m_fadeTo(withTip(comboBox("fadeTo"), tr("The behaviour that the selected one fades into"))),
      m_fadeSeconds(withTip(numberBox({"fadeSeconds", 0, 60, 2, 0.1, " s"}), tr("The seconds for which they overlap")))
{
    makeActions();
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_inStep->setChecked(true);
    showValue(m_fadeSeconds, Fade().seconds);

    auto* fields = new Form;
    fields->addRow(tr("Clip"), m_clip);
    fields->addRow(tr("Weight"), m_weight);
    fields->addRow(QString(), m_loop);
    fields->addRow(headingLabel(tr("Blend")));
    fields->addRow(row({m_inStep, pushButton(m_blend, tr("Play Blend"), true)}));
    fields->addRow(headingLabel(tr("Cross-fade")));
    fields->addRow(tr("Into"), m_fadeTo);
    fields->addRow(tr("Over"), m_fadeSeconds);
    fields->addRow(pushButton(m_fade, tr("Play Cross-Fade")));
    QVBoxLayout* parts = column(m_fields);
    parts->setSpacing(6);
    parts->addWidget(m_list, 1);
    parts->addLayout(fields);
    QVBoxLayout* layout = pageLayout(this);
    layout->setContentsMargins(8, 3, 8, 8);
    layout->addLayout(
        row({toolButton(m_add), toolButton(m_remove), nullptr, pushButton(m_take, tr("Take from Project…"))}));
    layout->addWidget(m_hint);
    layout->addWidget(m_fields, 1);
    layout->addStretch();
    connectEdits();
    enableActions();
}

void BehaviourPanel::makeActions()
{
    m_add = makeAction(this, {"addBehaviour", tr("Add Clip as a &Behaviour"), "add"}, [this] {
        m_current = behaviours().size();
        clips().edit(tr("Add Behaviour"), [this](Character& edited) {
            Status added;
            for (const std::string& name : clips().selected())
                if (const auto clip = findClip(edited, name); clip && added)
                    added = addBehaviour(edited, *clip);
            return added.map([this] { return std::string(clips().current()); });
        });
    });
    m_remove =
        makeAction(this, {"removeBehaviour", tr("Remove the Behaviour"), "remove", {}, tr("Its clip stays.")}, [this] {
            document().edit(tr("Remove Behaviour"),
                            [this](Character& edited) { return removeBehaviour(edited, m_current); });
        });
    m_blend = makeAction(this,
                         {"playBlend",
                          tr("Play Ble&nd"),
                          {},
                          {},
                          tr("Play the enabled behaviours together, as a clip that follows their weights.")},
                         [this] { playBlend(); });
    m_fade = makeAction(
        this, {"playCrossFade", tr("Play Cross-&Fade"), {}, {}, tr("Make a clip that goes from one into the other.")},
        [this] { fadeInto(); });
    m_take = makeAction(this,
                        {"takeBehaviours",
                         tr("Take Behaviours from &Project…"),
                         {},
                         {},
                         tr("Retarget all of another character's behaviours to this one.")},
                        [this] { takeFromProject(); });
}

void BehaviourPanel::connectEdits()
{
    connect(&document(), &Document::changed, this, &BehaviourPanel::enableActions);
    connect(&clips(), &ClipActions::currentChanged, this, &BehaviourPanel::enableActions);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        m_current = static_cast<std::size_t>(std::max(m_list->indexOfTopLevelItem(item), 0));
        // While the blend plays, a click only picks the weight to change.
        if (m_current < behaviours().size() &&
            (clips().recipe() == nullptr || clips().recipe()->origin != ClipOrigin::Blend))
            clips().choose(behaviours()[m_current].clip);
        requestRefresh();
    });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) { takeItem(*item); });
    connect(m_list, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { m_list->editItem(item, 0); });
    connect(m_clip, &QComboBox::activated, this, [this](int clip) {
        const std::string name = character().clips[static_cast<ClipIndex>(clip)].name;
        change(tr("Set Behaviour's Clip"), [&](Behaviour& behaviour) { behaviour.clip = name; });
    });
    connect(m_loop, &QCheckBox::clicked, this,
            [this](bool on) { change(tr("Repeat Behaviour"), [&](Behaviour& behaviour) { behaviour.loop = on; }); });
    m_weight->bind(document(), tr("Set Behaviour's Weight"), [this](Character& edited, double percent) {
        return changeIn(edited, m_current, [&](Behaviour& behaviour) { behaviour.weight = percent / 100; });
    });
    connect(m_inStep, &QCheckBox::clicked, this, [this] {
        if (std::ranges::count(character().repertoire->recipes, ClipOrigin::Blend, &ClipRecipe::origin) > 0)
            playBlend();
    });
}

const std::vector<Behaviour>& BehaviourPanel::behaviours() const
{
    return character().repertoire->behaviours;
}

Status BehaviourPanel::changeIn(Character& edited, std::size_t place,
                                const std::function<void(Behaviour&)>& change) const
{
    Behaviour behaviour = place < behaviours().size() ? behaviours()[place] : Behaviour();
    change(behaviour);
    return setBehaviour(edited, place, behaviour);
}

void BehaviourPanel::change(const QString& label, const std::function<void(Behaviour&)>& change)
{
    document().edit(label, [&](Character& edited) { return changeIn(edited, m_current, change); });
}

void BehaviourPanel::takeItem(const QTreeWidgetItem& item)
{
    document().edit(tr("Change Behaviour"), [&](Character& edited) {
        return changeIn(edited, idOf<std::size_t>(item), [&](Behaviour& behaviour) {
            behaviour.name = item.text(0).simplified().toStdString();
            behaviour.enabled = item.checkState(0) == Qt::Checked;
        });
    });
}

void BehaviourPanel::playBlend()
{
    clips().edit(
        tr("Blend Behaviours"), [this](Character& edited) { return blendBehaviours(edited, m_inStep->isChecked()); },
        ClipActions::Then::Play);
}

void BehaviourPanel::fadeInto()
{
    const std::size_t from = std::min(m_current, behaviours().size() - 1);
    const auto chosen = static_cast<std::size_t>(m_fadeTo->currentIndex());
    const std::size_t to = chosen < behaviours().size() ? chosen : (from + 1) % behaviours().size();
    clips().edit(
        tr("Cross-Fade Behaviours"),
        [&](Character& edited) { return fadeBetween(edited, from, to, m_fadeSeconds->value()); },
        ClipActions::Then::Play);
}

void BehaviourPanel::takeFromProject()
{
    const auto file = chooseSource(this, tr("Take Behaviours"), document().file().parent_path());
    if (!file)
        return;
    clips().context().services.tasks.run(
        tr("Reading %1").arg(fromPath(file->filename())), this,
        [file](const Progress& progress) { return openCharacter(*file, progress); },
        [this, file](const Result<Opened>& donor) {
            const auto take = [&](Character& edited) {
                return donor.and_then([&](const Opened& read) { return takeBehaviours(edited, read.character, *file); })
                    .map([&] { return edited.repertoire->behaviours.back().clip; });
            };
            clips().edit(tr("Take Behaviours"), take, ClipActions::Then::Play);
        });
}

void BehaviourPanel::enableActions()
{
    enableUnless(*m_add, clips().clip() ? QString() : tr("Choose a clip first."));
    enableUnless(*m_remove, behaviours().empty() ? tr("There are no behaviours.") : QString());
    enableUnless(*m_blend,
                 std::ranges::any_of(behaviours(), &Behaviour::enabled) ? QString() : tr("No behaviour is enabled."));
    enableUnless(*m_fade, behaviours().size() < 2 ? tr("It takes two behaviours.") : QString());
}

void BehaviourPanel::refresh()
{
    m_hint->setVisible(behaviours().empty());
    m_fields->setVisible(!behaviours().empty());
    if (behaviours().empty())
        return;
    m_current = std::min(m_current, behaviours().size() - 1);
    const QSignalBlocker quiet(m_list);
    const std::vector<QTreeWidgetItem*> items = resizeList(*m_list, behaviours().size());
    const int fadeTo = m_fadeTo->currentIndex();
    m_fadeTo->clear();
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Behaviour& behaviour = behaviours()[i];
        const bool missing = !findClip(character(), behaviour.clip);
        showEntry(*items[i], i, missing ? icon("warning", warningColour()) : QIcon(), toQt(behaviour.name));
        items[i]->setToolTip(0, missing ? literalToolTip(tr("Its clip, %1, is missing.").arg(toQt(behaviour.clip)))
                                        : tr("Tick it to blend it in, and double-click to rename it."));
        items[i]->setFlags(items[i]->flags() | Qt::ItemIsEditable);
        items[i]->setCheckState(0, behaviour.enabled ? Qt::Checked : Qt::Unchecked);
        items[i]->setText(1, tr("%1%").arg(qRound(100 * behaviour.weight)));
        m_fadeTo->addItem(toQt(behaviour.name));
    }
    m_list->setCurrentItem(items[m_current]);
    const bool keep = fadeTo >= 0 && fadeTo < m_fadeTo->count() && std::cmp_not_equal(fadeTo, m_current);
    m_fadeTo->setCurrentIndex(keep ? fadeTo : static_cast<int>((m_current + 1) % items.size()));

    const Behaviour& current = behaviours()[m_current];
    m_clip->clear();
    for (const Clip& clip : character().clips)
        m_clip->addItem(toQt(clip.name));
    const auto clip = findClip(character(), current.clip);
    m_clip->setCurrentIndex(clip ? static_cast<int>(*clip) : -1);
    m_weight->display(100 * current.weight);
    m_loop->setChecked(current.loop);
    for (const ClipRecipe& recipe : character().repertoire->recipes)
        if (recipe.origin == ClipOrigin::Blend)
            m_inStep->setChecked(recipe.inStep);
}

} // namespace rigwright
