#pragma once

#include <QElapsedTimer>
#include <QObject>

namespace rigwright {

class Stage;

/// The time by which what is on a stage moves: the wall clock's, but a simulation's while one runs. A simulation goes
/// into slow motion where drawing is slow, and a recording of it must not.
class StageClock : public QObject {
    Q_OBJECT

public:
    /// The stage's one clock, which the stage owns.
    [[nodiscard]] static StageClock& of(Stage& stage);

    /// It never falls.
    [[nodiscard]] double seconds() const;
    /// Moves it on, and holds it there until the next step or `release`.
    void step(double seconds);
    void release();

private:
    explicit StageClock(Stage& stage);

    double m_seconds = 0;
    QElapsedTimer m_sinceRelease; ///< Invalid while it is held.
};

} // namespace rigwright
