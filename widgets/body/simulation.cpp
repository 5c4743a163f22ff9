#include "widgets/body/simulation.hpp"

#include "core/body/default_physics.hpp"
#include "core/body/drop_test.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/motion/stage_clock.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

/// A slow machine shows slow motion, and does not fall ever further behind.
constexpr double longestTickSeconds = 0.1;

} // namespace

Simulation::Simulation(Document& document, Stage& stage, QObject* parent)
    : QObject(parent), m_document(document), m_stage(stage)
{
    m_ticker.setInterval(std::chrono::milliseconds(16));
    connect(&m_ticker, &QTimer::timeout, this, &Simulation::advance);
    connect(&stage, &Stage::changed, this, [this] {
        if (m_document.snapshot() != m_simulated || m_stage.moment() != m_moment)
            reset();
    });
}

bool Simulation::start(bool raised)
{
    reset();
    m_stage.setPlaying(false);
    m_simulated = m_document.snapshot();
    m_moment = m_stage.moment();
    const PerBone<BonePhysics> physics = physicsOf(*m_simulated, m_stage.bodyFit().defaultPhysics());
    auto made =
        Ragdoll::make(*m_simulated, physics, raised ? dropPose(*m_simulated, physics, m_stage.pose()) : m_stage.pose());
    if (!made) {
        m_document.refuse(made.error());
        return false;
    }
    m_ragdoll = std::move(*made);
    setGravity(m_gravity);
    m_stage.setOverride(m_ragdoll->pose());
    emit changed();
    return true;
}

void Simulation::drop()
{
    start(true);
}

void Simulation::push()
{
    if (!m_ragdoll && !start(false))
        return;
    const Character& character = m_document.character();
    BoneIndex bone = includedBones(character).front();
    for (const NodeType type : {NodeType::Pelvis, NodeType::Spine})
        for (const MappingNode* node : nodesOfType(character.mapping, type))
            bone = node->extension ? node->extension->last : bone;
    if (!m_document.selection().bones.empty())
        bone = m_document.selection().bones.front();
    push({bone, m_stage.pose()[bone].translation()}, Vec3(0.3, 0.3, -1).normalized());
}

void Simulation::push(const ShapeHit& hit, const Vec3& unitDirection)
{
    // By the square root, a mouse and a horse are thrown alike for their size.
    m_ragdoll->push(hit.bone, hit.point, unitDirection * std::sqrt(m_stage.size()));
    wake();
}

void Simulation::grab(const ShapeHit& hit)
{
    m_ragdoll->grab(hit.bone, hit.point);
    wake();
}

void Simulation::dragTo(const Vec3& point)
{
    if (m_ragdoll)
        m_ragdoll->dragTo({point.x(), std::max(point.y(), 0.0), point.z()});
}

void Simulation::release()
{
    if (m_ragdoll)
        m_ragdoll->release();
}

void Simulation::reset()
{
    if (!m_ragdoll)
        return;
    m_ragdoll.reset();
    m_ticker.stop();
    StageClock::of(m_stage).release();
    m_stage.setOverride(std::nullopt);
    emit changed();
}

void Simulation::setGravity(bool on)
{
    m_gravity = on;
    if (m_ragdoll) {
        m_ragdoll->setGravity(on);
        wake();
    }
}

void Simulation::wake()
{
    StageClock::of(m_stage).step(0);
    m_sinceTick.start();
    m_ticker.start();
    emit changed(); // It is no longer at rest.
}

void Simulation::advance()
{
    const double seconds = std::min(static_cast<double>(m_sinceTick.restart()) / 1000, longestTickSeconds);
    m_ragdoll->advance(seconds);
    StageClock::of(m_stage).step(seconds);
    if (m_ragdoll->settledAt()) {
        m_ticker.stop();
        StageClock::of(m_stage).release();
    }
    m_stage.setOverride(m_ragdoll->pose());
    emit changed();
}

} // namespace rigwright
