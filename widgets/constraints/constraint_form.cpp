#include "widgets/constraints/constraint_form.hpp"

#include "core/character/bone_frame.hpp"
#include "core/constraints/constraint_rules.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/constraints/edits/constraint_edits.hpp"
#include "core/math/euler.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/constraints/constraint_actions.hpp"
#include "widgets/document/stage.hpp"

#include <QCheckBox>

namespace rigwright {
namespace {

template <class... Types>
auto forTypes(Types... types)
{
    return [=](const Constraint& constraint) { return ((constraint.type == types) || ...); };
}

bool forEveryType(const Constraint&)
{
    return true;
}

QString describeChain(const Character& character, const Constraint& constraint)
{
    const std::vector<BoneIndex> chain = attachedChain(character, *constraint.subject.bone);
    const QString top = toQt(character.skeleton[chain.front()].name);
    if (constraint.type == ConstraintType::Dynamic)
        return ConstraintForm::tr("%1 swings, with all that hangs from it.").arg(top);
    if (chain.size() == 1)
        return ConstraintForm::tr("Only this bone turns. For a chain, switch on Attached to parent in Bones.");
    return ConstraintForm::tr("The chain has %1 bones, from %2.").arg(chain.size()).arg(top);
}

} // namespace

ConstraintForm::ConstraintForm(ConstraintFocus& focus, ConstraintActions& actions)
    : Panel(focus.document()), m_focus(focus), m_actions(actions), m_form(new Form), m_metresPerUnit([this] {
          return character().space.metresPerUnit;
      })
{
    using enum ConstraintType;
    setLayout(m_form);
    QLabel* title = headingLabel();
    addRow({}, title, forEveryType, [title](const Constraint& c) { title->setText(toQt(traitsOf(c.type).title)); });
    QLabel* summary = hintLabel();
    addRow({}, summary, forEveryType,
           [summary](const Constraint& c) { summary->setText(toQt(traitsOf(c.type).summary)); });
    addTarget("target", &Constraint::target);
    addTarget("secondTarget", &Constraint::secondTarget);
    addAxis(tr("Aim axis"), "aimAxis", {tr("Along the bone"), tr("The way it faces")}, &Constraint::axis,
            Vec3::UnitZ());
    addAxis(tr("Up axis"), "upAxis", {tr("By its roll method"), tr("Its top")}, &Constraint::upAxis, Vec3::UnitY());
    addMeshRow();
    auto* clips = new ClipChoice("constraintClips");
    connect(clips, &ClipChoice::chosen, this, [this](const ClipChoice::Clips& chosen) {
        m_focus.edit(tr("Choose Clips"), [&](Constraint& c) { c.clips = chosen; });
    });
    addRow(tr("Acts in"), clips, forEveryType,
           [this, clips](const Constraint& c) { clips->display(character(), c.clips); });
    addPercentage(tr("Weight"), "constraintWeight", tr("How far the constraint has its way, in percent."), forEveryType,
                  &Constraint::weight);
    addPercentage(tr("Blend"), "constraintBlend", tr("From the first target, at 0%, to the second."),
                  forTypes(AimLikeTwo, AimRollLikeTwo), &Constraint::blend);
    addNumber(
        tr("Share"), {"rollShare", -10'000, 10'000, 1, 10, "%"},
        tr("Of the target's roll, in percent. Below 0, it rolls the other way."), forTypes(RollLike),
        [](Constraint& c) -> double& { return c.rollScale; }, [] { return 100.0; });
    addLimitRows();
    addPathRows();
    addSpringRows();
    QLabel* chain = hintLabel();
    addRow({}, chain, forTypes(Kinematic, Dynamic),
           [this, chain](const Constraint& c) { chain->setText(describeChain(character(), c)); });
    addOffsetRows();
    connect(&focus, &ConstraintFocus::changed, this, &ConstraintForm::requestRefresh);
    connect(&focus.stage(), &Stage::changed, this, &ConstraintForm::showPathKeys);
}

void ConstraintForm::addRow(const QString& label, QWidget* field, const Shows& shows, const Display& display)
{
    if (label.isEmpty())
        m_form->addRow(field);
    else
        m_form->addRow(label, field);
    m_rows.push_back({field, shows, display});
}

void ConstraintForm::addTarget(const QString& name, ConstraintFocus::TargetSlot slot)
{
    QComboBox* box = comboBox(name);
    box->setToolTip(tr("A null, or another bone."));
    connect(box, &QComboBox::activated, this, [this, box, slot] {
        m_focus.edit(tr("Set Target"), [&](Constraint& c) { c.*slot = chosenBoneOrNull(*box, character()); });
        m_focus.setPicking(nullptr);
    });
    QAction* pick = makeAction(this, {name + "Pick", tr("Pick in the Viewport"), "pick"},
                               [this, slot] { m_focus.setPicking(m_focus.picking() == slot ? nullptr : slot); });
    pick->setCheckable(true);
    QHBoxLayout* parts = row({box, toolButton(pick)});
    parts->setStretch(0, 1);
    QWidget* field = holding(parts);
    const auto roleIn = [slot](const Constraint& c) {
        return toQt(slot == &Constraint::target ? traitsOf(c.type).target : traitsOf(c.type).secondTarget);
    };
    addRow(
        tr("Target"), field, [roleIn](const Constraint& c) { return !roleIn(c).isEmpty(); },
        [this, box, pick, field, slot, roleIn](const Constraint& c) {
            m_form->setLabel(field, roleIn(c));
            showBoneOrNull(*box, character(), c.*slot, tr("None"));
            pick->setChecked(m_focus.picking() == slot);
        });
}

void ConstraintForm::addPercentage(const QString& label, const QString& name, const QString& tip, const Shows& shows,
                                   double Constraint::*member)
{
    auto* slider = new ValueSlider({name, 0, 100, 0, 5, "%"});
    slider->setToolTip(tip);
    slider->bind(document(), tr("Set %1").arg(label), [this, member](Character& character, double percent) {
        const auto index = m_focus.index();
        return index ? changeConstraint(character, *index, [&](Constraint& c) { c.*member = percent / 100; })
                     : Status();
    });
    addRow(label, slider, shows, [slider, member](const Constraint& c) { slider->display(c.*member * 100); });
}

void ConstraintForm::addNumber(const QString& label, const NumberSpec& spec, const QString& tip, const Shows& shows,
                               const Member<double>& member, const std::function<double()>& factor)
{
    QDoubleSpinBox* box = numberBox(spec);
    box->setToolTip(tip);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, label, member, factor](double typed) {
        m_focus.edit(tr("Set %1").arg(label), [&](Constraint& c) { member(c) = typed / (factor ? factor() : 1); });
    });
    addRow(label, box, shows,
           [box, member, factor](Constraint c) { showValue(box, member(c) * (factor ? factor() : 1)); });
}

void ConstraintForm::addSwitch(const QString& label, const QString& name, const QString& tip, const Shows& shows,
                               const Member<bool>& member)
{
    auto* box = new QCheckBox(label);
    box->setObjectName(name);
    box->setToolTip(tip);
    connect(box, &QCheckBox::clicked, this, [this, label, member](bool on) {
        m_focus.edit(tr("Switch %1").arg(label), [&](Constraint& c) { member(c) = on; });
    });
    addRow({}, box, shows, [box, member](Constraint c) { box->setChecked(member(c)); });
}

void ConstraintForm::addVector(const QString& label, VectorBoxes* boxes, const Shows& shows, const Member<Vec3>& member,
                               const std::function<double()>& factor)
{
    connect(boxes, &VectorBoxes::typed, this, [this, member, factor](const Vec3& typed) {
        m_focus.edit(tr("Edit Constraint"), [&](Constraint& c) { member(c) = typed / (factor ? factor() : 1); });
    });
    addRow(label, boxes, shows,
           [boxes, member, factor](Constraint c) { boxes->display(member(c) * (factor ? factor() : 1)); });
}

void ConstraintForm::addAxis(const QString& label, const QString& name, const QStringList& firstTitles,
                             std::optional<Vec3> Constraint::*member, const Vec3& natural)
{
    QComboBox* box = comboBox(name);
    box->addItems(firstTitles + QStringList{"+X", "+Y", "+Z", "−X", "−Y", "−Z"});
    box->setPlaceholderText(tr("Other"));
    box->setToolTip(tr("The aim axis points at the target, and the up axis stays as upright as it can."));
    const auto choices = [this, natural](const Constraint& c) {
        std::vector<std::optional<Vec3>> axes{std::nullopt, restingAxis(character(), c.subject, natural)};
        for (int axis = 0; axis < 6; ++axis)
            axes.emplace_back(Vec3::Unit(axis % 3) * (axis < 3 ? 1 : -1));
        return axes;
    };
    connect(box, &QComboBox::activated, this, [this, label, member, choices](int index) {
        m_focus.edit(tr("Set %1").arg(label), [&](Constraint& c) { c.*member = choices(c).at(index); });
    });
    addRow(label, box, forTypes(ConstraintType::AimAt), [box, member, choices](const Constraint& c) {
        const auto axes = choices(c);
        const auto found = std::ranges::find_if(axes, [&](const std::optional<Vec3>& axis) {
            return axis && c.*member ? axis->isApprox(*(c.*member), 1e-6) : axis == c.*member;
        });
        box->setCurrentIndex(found == axes.end() ? -1 : static_cast<int>(found - axes.begin()));
    });
}

void ConstraintForm::addMeshRow()
{
    QComboBox* box = comboBox("surfaceMesh");
    box->setToolTip(tr("The mesh to sit on, as it is skinned."));
    box->setPlaceholderText(tr("None"));
    connect(box, &QComboBox::activated, this, [this, box] {
        m_focus.edit(tr("Set Mesh"), [&](Constraint& c) { c.mesh = box->currentText().toStdString(); });
    });
    addRow(tr("Mesh"), box, forTypes(ConstraintType::Surface), [this, box](const Constraint& c) {
        box->clear();
        for (const Mesh& mesh : character().meshes)
            if (box->findText(toQt(mesh.name)) < 0)
                box->addItem(toQt(mesh.name));
        box->setCurrentIndex(box->findText(toQt(c.mesh)));
    });
}

void ConstraintForm::addLimitRows()
{
    using enum ConstraintType;
    const auto addRange = [this](ConstraintType type, NumberSpec spec, const QString& heading, const QString& tip,
                                 const std::function<double()>& factor) {
        addRow({}, headingLabel(heading), forTypes(type));
        const QString name = spec.name;
        spec.name = name + "From";
        addVector(
            tr("From"), new VectorBoxes(spec, tip), forTypes(type),
            [](Constraint& c) -> Vec3& { return c.limits.lower; }, factor);
        spec.name = name + "To";
        addVector(
            tr("To"), new VectorBoxes(spec, tip), forTypes(type), [](Constraint& c) -> Vec3& { return c.limits.upper; },
            factor);
    };
    addRange(SphericalLimits, {"spherical", -360, 360, 0, 5, "°"}, tr("Latitude, longitude and roll"),
             tr("In degrees. Latitude is from the direction at rest; longitude goes round it, from the roll handle."),
             {});
    addRange(EulerLimits, {"euler", -180, 180, 0, 5, "°"}, tr("About X, Y and Z"),
             tr("Degrees from rest, about the bone's own axes."), {});
    addRange(TranslateLimits, {"translate", -1000, 1000, 3, 0.01}, tr("Along X, Y and Z"),
             tr("Metres from rest, along the bone's own axes."), m_metresPerUnit);
}

void ConstraintForm::addPathRows()
{
    const Shows isPath = forTypes(ConstraintType::Path);
    m_along = new ValueSlider({"pathShare", 0, 100, 0, 1, "%"});
    m_along->setToolTip(tr("How far along the path, in percent of its length."));
    m_along->bind(document(), tr("Move Along Path"), [this](Character& character, double percent) {
        const auto index = m_focus.index();
        const auto slide = [&](Constraint& c) { setValueAt(c.path.share, m_focus.time(), percent / 100); };
        return index ? changeConstraint(character, *index, slide) : Status();
    });
    addRow(tr("Along"), m_along, isPath);
    m_pathKeys = new KeyBar(m_focus, "path", m_actions.addClip);
    connect(m_pathKeys, &KeyBar::toggled, &m_actions, &ConstraintActions::togglePathKey);
    connect(m_pathKeys, &KeyBar::easingChosen, this,
            [this](bool eased) { m_focus.edit(tr("Set Easing"), [&](Constraint& c) { c.path.share.eased = eased; }); });
    addRow({}, m_pathKeys, isPath, [this](const Constraint&) { showPathKeys(); });

    addSwitch(tr("Face along the path"), "pathFaces",
              tr("Point the way the path goes, rolling by the bone's roll method."), isPath,
              [](Constraint& c) -> bool& { return c.path.facesAlong; });
    addSwitch(tr("Closed"), "pathClosed", tr("Join the last point to the first."), isPath,
              [](Constraint& c) -> bool& { return c.path.closed; });
    QLabel* points = hintLabel();
    QHBoxLayout* parts = row({points, toolButton(m_actions.addPoint), toolButton(m_actions.removePoint)});
    parts->setStretch(0, 1);
    addRow(tr("Points"), holding(parts), isPath,
           [points](const Constraint& c) { points->setText(tr("%1, to drag").arg(c.path.points.size())); });
}

void ConstraintForm::showPathKeys()
{
    const Constraint* constraint = isVisible() ? m_focus.constraint() : nullptr;
    if (constraint == nullptr || constraint->type != ConstraintType::Path)
        return;
    m_along->display(valueAt(constraint->path.share, m_focus.time()) * 100);
    m_pathKeys->display(constraint->path.share);
}

void ConstraintForm::addSpringRows()
{
    using enum ConstraintType;
    addSwitch(tr("Free mass"), "freeMass", tr("The far point is a mass that trails its target, or the bone's own end."),
              forTypes(BoneToSpring), [](Constraint& c) -> bool& { return c.spring.freeMass; });
    addSwitch(tr("Stretch"), "springStretches", tr("Make the bone as long as the spring."), forTypes(BoneToSpring),
              [](Constraint& c) -> bool& { return c.spring.stretches; });
    const Shows swings = [](const Constraint& c) {
        return c.type == Dynamic || (c.type == BoneToSpring && c.spring.freeMass);
    };
    addNumber(tr("Stiffness"), {"stiffness", 0, mostStiffness, 0, 10, " /s²"},
              tr("The pull back to the pose: m/s² for each metre away. 40 rings about once a second."), swings,
              [](Constraint& c) -> double& { return c.spring.stiffness; });
    addNumber(tr("Damping"), {"damping", 0, 1000, 1, 1, " /s"},
              tr("How fast a swing dies: m/s² for each m/s against the pose."), swings,
              [](Constraint& c) -> double& { return c.spring.damping; });
    addNumber(tr("Gravity"), {"gravity", -1000, 1000, 2, 1, " m/s²"},
              tr("Downwards, in m/s². Lower it for what was modelled as it hangs."), swings,
              [](Constraint& c) -> double& { return c.spring.gravity; });
    addSwitch(tr("Clear of the body"), "collides", tr("Stay out of the physics shapes of the Body workspace."),
              forTypes(Dynamic), [](Constraint& c) -> bool& { return c.spring.collides; });
    addNumber(
        tr("Clearance"), {"clearance", 0, 100, 3, 0.005, " m"},
        tr("How far the bones stay from the shapes, in metres."),
        [](const Constraint& c) { return c.type == Dynamic && c.spring.collides; },
        [](Constraint& c) -> double& { return c.spring.clearance; }, m_metresPerUnit);
}

void ConstraintForm::addOffsetRows()
{
    addRow({},
           holding(row({headingLabel(tr("Offset")), nullptr, pushButton(m_actions.takeOffset, tr("From Pose")),
                        toolButton(m_actions.clearOffset)})),
           forEveryType);
    addVector(
        tr("Move"),
        new VectorBoxes({"offsetMove", -1000, 1000, 3, 0.01}, tr("Metres, along the axes of what is followed.")),
        [](const Constraint& c) { return traitsOf(c.type).offset.moves; },
        [](Constraint& c) -> Vec3& { return c.offset.translation; }, m_metresPerUnit);
    auto* turn = new VectorBoxes({"offsetTurn", -180, 180, 1, 5, "°"}, tr("Degrees about the bone's own axes."));
    connect(turn, &VectorBoxes::typed, this, [this](const Vec3& degrees) {
        m_focus.edit(tr("Edit Constraint"),
                     [&](Constraint& c) { c.offset.rotation = fromEulerDegrees(degrees, EulerOrder::Automatic); });
    });
    addRow(
        tr("Turn"), turn, [](const Constraint& c) { return traitsOf(c.type).offset.turns; },
        [turn](const Constraint& c) { turn->display(toEulerDegrees(c.offset.rotation, EulerOrder::Automatic)); });
    addVector(
        tr("Scale"),
        new VectorBoxes({"offsetScale", 0.001, 1000, 3, 0.1}, tr("A factor along each of the bone's own axes.")),
        [](const Constraint& c) { return traitsOf(c.type).offset.scales; },
        [](Constraint& c) -> Vec3& { return c.offset.scale; });
}

void ConstraintForm::refresh()
{
    const Constraint* constraint = m_focus.constraint();
    for (const Row& each : m_rows) {
        const bool shows = constraint != nullptr && each.shows(*constraint);
        m_form->setRowVisible(each.field, shows);
        if (shows && each.display)
            each.display(*constraint);
    }
}

} // namespace rigwright
