#pragma once

#include "core/body/posed_shapes.hpp"
#include "core/body/ragdoll.hpp"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace rigwright {

class Document;
class Stage;

/// Runs the ragdoll in real time and shows it on the stage. Any edit of the character, or a move in a clip, resets it.
class Simulation : public QObject {
    Q_OBJECT

public:
    Simulation(Document& document, Stage& stage, QObject* parent = nullptr);

    /// Null until it is dropped or pushed.
    [[nodiscard]] const Ragdoll* ragdoll() const { return m_ragdoll ? &*m_ragdoll : nullptr; }

    /// As the drop test does, from the pose that is showing.
    void drop();
    /// A shove from the front at the selected bone, or else at the chest.
    void push();
    void push(const ShapeHit& hit, const Vec3& unitDirection);
    void grab(const ShapeHit& hit);
    void dragTo(const Vec3& point);
    void release();
    void reset();
    void setGravity(bool on);

signals:
    /// At each step, and when it starts or is reset.
    void changed();

private:
    bool start(bool raised);
    void wake();
    void advance();

    Document& m_document;
    Stage& m_stage;
    std::optional<Ragdoll> m_ragdoll;
    std::shared_ptr<const Character> m_simulated;
    std::optional<ClipTime> m_moment;
    bool m_gravity = true;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace rigwright
