#include "widgets/body/body_columns.hpp"

#include "core/body/joint_limits.hpp"
#include "core/body/posed_shapes.hpp"

#include <QCoreApplication>

namespace rigwright {
namespace {

QString tr(const char* text)
{
    return QCoreApplication::translate("BodyColumns", text);
}

/// Writes the columns of one table, given how to reach a bone's `Settings`: `DisplayShape` or `BonePhysics`.
template <class Settings>
class ColumnList {
public:
    static constexpr bool isDisplay = std::is_same_v<Settings, DisplayShape>;
    using Get = std::function<QVariant(const Character&, const Settings&)>;
    using Set = std::function<Status(Character&, BoneIndex, Settings&, const QVariant&)>;
    using Test = std::function<bool(const Settings&)>;

    ColumnList(FitSource fit, bool Settings::*on, const QString& title, const QString& tip) : m_fit(std::move(fit))
    {
        addMember({.title = title, .tip = tip, .kind = CellKind::Toggle}, on);
        m_on = on;
    }

    static const Settings& read(const FitSource& fit, const Character& character, BoneIndex bone)
    {
        if constexpr (isDisplay)
            return fit().display(character, bone);
        else
            return fit().physics(character, bone);
    }

    Column& add(Column column, const Get& get, const Set& set, const Test& enabled = {})
    {
        column.get = [fit = m_fit, get](const Character& character, BoneIndex bone) {
            return get(character, read(fit, character, bone));
        };
        column.set = [fit = m_fit, set](Character& character, BoneIndex bone, const QVariant& value) {
            if constexpr (isDisplay)
                return set(character, bone, fit().ownDisplay(character, bone), value);
            else
                return set(character, bone, fit().ownPhysics(character, bone), value);
        };
        column.enabled = [fit = m_fit, on = m_on, enabled](const Character& character, BoneIndex bone) {
            const Settings& settings = read(fit, character, bone);
            return (on == nullptr || settings.*on) && (!enabled || enabled(settings));
        };
        return m_columns.emplace_back(std::move(column));
    }

    template <class Value>
    void addMember(Column column, Value Settings::*member, const Test& enabled = {})
    {
        const auto set = [member](Character&, BoneIndex, Settings& settings, const QVariant& value) {
            settings.*member = value.value<Value>();
            return Status();
        };
        add(
            std::move(column), [member](const Character&, const Settings& own) { return own.*member; }, set, enabled);
    }

    void addExtent(const QString& title, const QString& tip, int axis)
    {
        const auto get = [axis](const Character& character, const Settings& settings) {
            return outerHalfExtents(settings.shape)[axis] * character.space.metresPerUnit;
        };
        const auto set = [fit = m_fit, axis](Character& character, BoneIndex bone, Settings& own,
                                             const QVariant& value) {
            BoneShape shape = own.shape;
            shape.halfExtents[axis] = value.toDouble() / character.space.metresPerUnit;
            if (shape.type == ShapeType::Capsule && axis == 2 && shape.halfExtents.z() < shape.halfExtents.x())
                return Status(refusal("a capsule's L takes in its caps, so it must be no less than its W"));
            setShape(character, fit(), isDisplay ? BodyLayer::Display : BodyLayer::Physics, bone, shape);
            return Status();
        };
        const auto applies = [axis](const Settings& own) {
            return axis == 0 || own.shape.type == ShapeType::Box || (axis == 2 && own.shape.type != ShapeType::Sphere);
        };
        add({.title = title, .tip = tip, .least = 0.0001, .most = 1000, .unit = tr("m")}, get, set, applies);
    }

    void addShape(const Set& setType)
    {
        addExtent(tr("Half\nL (m)"), tr("Half the size along the bone"), 2);
        addExtent(tr("Half\nW (m)"), tr("Half the size along the IK plane's normal; a round shape's radius"), 0);
        addExtent(tr("Half\nH (m)"), tr("Half the size across both"), 1);
        add(
            {.title = tr("Shape"),
             .kind = CellKind::Choice,
             .choices = {tr("Cylinder"), tr("Box"), tr("Capsule"), tr("Sphere")}},
            [](const Character&, const Settings& settings) { return static_cast<int>(settings.shape.type); }, setType);
    }

    std::vector<Column> take() { return std::move(m_columns); }

private:
    FitSource m_fit;
    bool Settings::*m_on = nullptr;
    std::vector<Column> m_columns;
};

using PhysicsList = ColumnList<BonePhysics>;

ShapeType typeOf(const QVariant& choice)
{
    return static_cast<ShapeType>(choice.toInt());
}

void addMass(PhysicsList& list)
{
    list.addMember({.title = tr("Use\nMass"),
                    .tip = tr("Whether the mass is given and the density follows, or the other way round"),
                    .kind = CellKind::Toggle},
                   &BonePhysics::useMass);
    list.add(
        {.title = tr("Mass\n(kg)"), .least = 1e-6, .most = 1e6, .unit = tr("kg")},
        [](const Character& character, const BonePhysics& physics) { return massOf(character, physics); },
        [](Character& character, BoneIndex, BonePhysics& physics, const QVariant& value) {
            return setMass(character, physics, value.toDouble());
        },
        &BonePhysics::useMass);
    list.addMember({.title = tr("Density\n(kg/m³)"), .least = 0.01, .most = 1e6, .unit = tr("kg/m³")},
                   &BonePhysics::density, [](const BonePhysics& physics) { return !physics.useMass; });
}

void addLimit(PhysicsList& list, const FitSource& fit, LimitEnd end, int axis)
{
    const std::array about{tr("about the IK plane's normal: a knee's bend"), tr("out of the IK plane"),
                           tr("about the bone: its twist")};
    const auto degrees = [end, axis](const JointLimits& limits) {
        return (end == LimitEnd::Lower ? limits.lowerDegrees : limits.upperDegrees)[axis];
    };
    Column& column = list.add(
        {.title = (end == LimitEnd::Lower ? tr("Lower\n%1 (°)") : tr("Upper\n%1 (°)")).arg(QChar("XYZ"[axis])),
         .tip = tr("The joint's limit from the skeleton pose, %1").arg(about[axis]),
         .least = -360,
         .most = 360,
         .unit = tr("degrees")},
        [degrees](const Character&, const BonePhysics& physics) { return degrees(limitsOf(physics)); },
        [end, axis](Character&, BoneIndex, BonePhysics& physics, const QVariant& value) {
            return setLimit(physics, end, axis, value.toDouble());
        });
    column.warning = [fit, degrees](const Character& character, BoneIndex bone) {
        const JointLimits limits = limitsOf(fit().physics(character, bone));
        const double simulated = degrees(simulatedLimits(limits));
        return simulated == degrees(limits) ? QString()
                                            : tr("Bullet cannot simulate this, and stops at %1°.").arg(simulated);
    };
}

} // namespace

std::vector<Column> displayColumns(const FitSource& fit, const FitSource& fitToGeometry)
{
    ColumnList<DisplayShape> list(fit, &DisplayShape::enabled, tr("Enable"), tr("Whether the bone's shape is drawn"));
    list.add(
        {.title = tr("Auto\nCompute"),
         .tip = tr("Fit a box to the bone's skin, or else to its length"),
         .kind = CellKind::Toggle},
        [](const Character&, const DisplayShape& display) { return display.autoCompute; },
        [fitToGeometry](Character&, BoneIndex bone, DisplayShape& display, const QVariant& value) {
            display.autoCompute = value.toBool();
            if (display.autoCompute)
                display.shape = fitToGeometry().defaultDisplay()[bone].shape;
            return Status();
        });
    list.addShape([](Character&, BoneIndex, DisplayShape& display, const QVariant& value) {
        display.shape = withType(display.shape, typeOf(value));
        display.autoCompute = false;
        return Status();
    });
    list.add(
        {.title = tr("Colour"),
         .tip = tr("Delete clears it, and the bone takes the entity's"),
         .kind = CellKind::Colour},
        [](const Character&, const DisplayShape& display) {
            return display.rgb ? static_cast<int>(*display.rgb) : noColour;
        },
        [](Character&, BoneIndex, DisplayShape& display, const QVariant& value) {
            display.rgb = value.toInt() == noColour ? std::nullopt : std::optional(value.toUInt());
            return Status();
        });
    return list.take();
}

std::vector<Column> physicsColumns(const FitSource& fit)
{
    PhysicsList list(fit, &BonePhysics::physicalized, tr("Physicalize"),
                     tr("Whether the bone is a body of the ragdoll"));
    const auto refit = [fit](BonePhysics& physics, BoneIndex bone, ShapeType type) {
        reshape(physics, withType(physics.autoSize ? fit().defaultPhysics()[bone].shape : physics.shape, type));
        return Status();
    };
    list.add(
        {.title = tr("Auto\nSize"),
         .tip = tr("Fit the shape to the skin, or else to the bone's length"),
         .kind = CellKind::Toggle},
        [](const Character&, const BonePhysics& physics) { return physics.autoSize; },
        [refit](Character&, BoneIndex bone, BonePhysics& physics, const QVariant& value) {
            physics.autoSize = value.toBool();
            return refit(physics, bone, physics.shape.type);
        });
    list.addShape([refit](Character&, BoneIndex bone, BonePhysics& physics, const QVariant& value) {
        return refit(physics, bone, typeOf(value));
    });
    addMass(list);
    const QString damping = tr("The share of its velocity that the body loses a second");
    list.addMember({.title = tr("Restitution"), .tip = tr("0 does not bounce, and 1 loses no speed")},
                   &BonePhysics::restitution);
    list.addMember({.title = tr("Friction")}, &BonePhysics::friction);
    list.addMember({.title = tr("Linear\nDamping"), .tip = damping}, &BonePhysics::linearDamping);
    list.addMember({.title = tr("Angular\nDamping"), .tip = damping}, &BonePhysics::angularDamping);
    for (const LimitEnd end : {LimitEnd::Lower, LimitEnd::Upper})
        for (int axis = 0; axis < 3; ++axis)
            addLimit(list, fit, end, axis);
    list.add(
        {.title = tr("Colour"),
         .tip = tr("A tag for a simulation's collision triggers. Grey 128, 128, 128 triggers none; Delete restores it"),
         .kind = CellKind::Colour},
        [](const Character&, const BonePhysics& physics) { return static_cast<int>(physics.tagRgb & 0xFFFFFFU); },
        [](Character&, BoneIndex, BonePhysics& physics, const QVariant& value) {
            physics.tagRgb = value.toInt() == noColour ? BonePhysics().tagRgb : value.toUInt();
            return Status();
        });
    return list.take();
}

} // namespace rigwright
