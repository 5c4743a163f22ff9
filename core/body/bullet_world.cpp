#include "core/body/bullet_world.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

// The character as Bullet sees it.
constexpr double simulatedSize = 10;
constexpr double simulatedMass = 100;
constexpr double margin = 0.02;
/// A thin body spins up too readily for its joint to hold it, so none has less inertia than a ball of about this size.
constexpr double leastGyration = 0.025 * simulatedSize;

constexpr int solverIterations = 32;
constexpr double jointStiffness = 0.5; ///< The share of a joint's error that one step mends.

/// A fall is chaotic, and would grow the rounding errors of a change of unit into another fall. This drops them.
double rounded(double value)
{
    return std::ldexp(std::round(std::ldexp(value, 24)), -24);
}

std::unique_ptr<btCollisionShape> makeShape(ShapeType type, const btVector3& half)
{
    if (type == ShapeType::Sphere)
        return std::make_unique<btSphereShape>(half.x());
    if (type == ShapeType::Capsule)
        return std::make_unique<btCapsuleShapeZ>(half.x(), 2 * (half.z() - half.x()));
    std::unique_ptr<btCollisionShape> shape;
    if (type == ShapeType::Box)
        shape = std::make_unique<btBoxShape>(half);
    else
        shape = std::make_unique<btCylinderShapeZ>(half);
    shape->setMargin(std::min(margin, half[half.minAxis()] / 5));
    return shape;
}

struct Touch : btCollisionWorld::ContactResultCallback {
    bool found = false;

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                             const btCollisionObjectWrapper*, int, int) override
    {
        found = found || point.getDistance() <= m_closestDistanceThreshold;
        return 0;
    }
};

} // namespace

BulletWorld::BulletWorld(double sizeMetres, double totalKilograms)
    : m_perMetre(simulatedSize / sizeMetres), m_perKilogram(simulatedMass / totalKilograms)
{
    btContactSolverInfo& solver = m_world.getSolverInfo();
    solver.m_numIterations = solverIterations;
    solver.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    solver.m_restitutionVelocityThreshold = 0.1 * simulatedSize;

    // Bullet multiplies the two surfaces' values, so with these the body's own apply.
    btRigidBody::btRigidBodyConstructionInfo floor(0, nullptr, nullptr);
    floor.m_friction = 1;
    floor.m_restitution = 1;
    add(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0), floor);
}

BulletWorld::~BulletWorld()
{
    release();
    for (const auto& joint : m_joints)
        m_world.removeConstraint(joint.get());
}

btRigidBody& BulletWorld::add(std::unique_ptr<btCollisionShape> shape, btRigidBody::btRigidBodyConstructionInfo info)
{
    info.m_collisionShape = m_shapes.emplace_back(std::move(shape)).get();
    btRigidBody& body = *m_bodies.emplace_back(std::make_unique<btRigidBody>(info));
    m_world.addRigidBody(&body);
    return body;
}

btRigidBody& BulletWorld::addBody(const PlacedShape& shape, const BonePhysics& physics, double kilograms)
{
    auto solid = makeShape(shape.type, toBullet(shape.halfExtents.cwiseMax(margin / 10 / m_perMetre)));
    const double mass = std::max(rounded(kilograms * m_perKilogram), 1e-6 * simulatedMass);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, nullptr);
    solid->calculateLocalInertia(mass, info.m_localInertia);
    const double least =
        std::max(mass * leastGyration * leastGyration, info.m_localInertia[info.m_localInertia.maxAxis()] / 3);
    info.m_localInertia.setMax(btVector3(least, least, least));
    info.m_startWorldTransform = toBullet(shape.centre, shape.rotation);
    info.m_restitution = physics.restitution;
    info.m_friction = physics.friction;
    info.m_linearDamping = physics.linearDamping;
    info.m_angularDamping = physics.angularDamping;
    btRigidBody& body = add(std::move(solid), info);
    body.setContactProcessingThreshold(margin / 20); // Bullet takes the gap at a contact out of the bounce.
    body.setActivationState(DISABLE_DEACTIVATION);   // The ragdoll sleeps as a whole, by a rule that suits its size.
    return body;
}

void BulletWorld::moveBody(btRigidBody& body, const PlacedShape& shape)
{
    body.setCenterOfMassTransform(toBullet(shape.centre, shape.rotation));
    m_world.updateSingleAabb(&body);
}

void BulletWorld::exemptOverlaps()
{
    for (std::size_t i = 1; i < m_bodies.size(); ++i) {
        btRigidBody& one = *m_bodies[i];
        for (std::size_t k = 1; k < i; ++k) {
            btRigidBody& other = *m_bodies[k];
            const btBroadphaseProxy& a = *one.getBroadphaseHandle();
            const btBroadphaseProxy& b = *other.getBroadphaseHandle();
            if (!TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax))
                continue;
            Touch touch;
            touch.m_closestDistanceThreshold = margin;
            m_world.contactPairTest(&one, &other, touch);
            if (touch.found) {
                one.setIgnoreCollisionCheck(&other, true);
                other.setIgnoreCollisionCheck(&one, true);
            }
        }
    }
}

const btGeneric6DofSpring2Constraint& BulletWorld::addJoint(btRigidBody& child, btRigidBody& parent, const Joint& joint)
{
    // Bullet measures its first body's turn from its second, as Rx Ry Rz.
    auto& made = *m_joints.emplace_back(std::make_unique<btGeneric6DofSpring2Constraint>(
        child, parent, child.getWorldTransform().inverseTimes(toBullet(joint.pivot, joint.axesOnChild)),
        parent.getWorldTransform().inverseTimes(toBullet(joint.pivot, joint.axesOnParent)), RO_XYZ));
    for (int axis = 0; axis < 3; ++axis) {
        const int angular = axis + 3;
        const double lower = rounded(toRadians(joint.limits.lowerDegrees[axis]));
        const double upper = rounded(toRadians(joint.limits.upperDegrees[axis]));
        made.setLimit(axis, 0, 0);
        if (joint.limits.isFree(axis))
            made.setLimit(angular, 1, -1);
        else
            made.setLimit(angular, lower, upper);
        made.setParam(BT_CONSTRAINT_STOP_ERP, jointStiffness, axis);
        made.setParam(BT_CONSTRAINT_STOP_ERP, jointStiffness / 2, angular);
        // A weak motor that tries to stand still is friction.
        made.enableMotor(angular, lower != upper);
        made.setMaxMotorForce(angular, rounded(joint.frictionNewtonMetres * m_perKilogram * m_perMetre * m_perMetre));
    }
    m_world.addConstraint(&made, true);
    return made;
}

void BulletWorld::setGravity(double metresPerSecondSquared)
{
    m_world.setGravity(toBullet(Vec3(0, -metresPerSecondSquared, 0)));
}

void BulletWorld::step(double seconds)
{
    m_world.stepSimulation(rounded(seconds), 0);
}

void BulletWorld::push(btRigidBody& body, const Vec3& point, const Vec3& newtonSeconds) const
{
    body.applyImpulse(toBullet(newtonSeconds) * m_perKilogram, toBullet(point) - body.getCenterOfMassPosition());
}

void BulletWorld::grab(btRigidBody& body, const Vec3& point, double mostNewtonSeconds)
{
    release();
    m_grip = std::make_unique<btPoint2PointConstraint>(body, body.getWorldTransform().invXform(toBullet(point)));
    m_grip->m_setting.m_impulseClamp = mostNewtonSeconds * m_perKilogram * m_perMetre;
    m_grip->setParam(BT_CONSTRAINT_ERP, 0.02); // Soft, so that a jump of the mouse does not fling it.
    m_world.addConstraint(m_grip.get());
}

void BulletWorld::dragTo(const Vec3& point)
{
    if (m_grip)
        m_grip->setPivotB(toBullet(point));
}

void BulletWorld::release()
{
    if (m_grip)
        m_world.removeConstraint(m_grip.get());
    m_grip.reset();
}

btVector3 BulletWorld::toBullet(const Vec3& metres) const
{
    const Vec3 units = (metres * m_perMetre).unaryExpr(&rounded);
    return {units.x(), units.y(), units.z()};
}

btTransform BulletWorld::toBullet(const Vec3& origin, const Quat& rotation) const
{
    const Quat turn(rotation.coeffs().unaryExpr(&rounded).eval());
    return btTransform(btQuaternion(turn.x(), turn.y(), turn.z(), turn.w()), toBullet(origin));
}

Affine BulletWorld::toCharacter(const btTransform& transform) const
{
    const btVector3 origin = transform.getOrigin() / m_perMetre;
    const btQuaternion turn = transform.getRotation();
    return toAffine({Vec3(origin.x(), origin.y(), origin.z()), Quat(turn.w(), turn.x(), turn.y(), turn.z())});
}

} // namespace rigwright
