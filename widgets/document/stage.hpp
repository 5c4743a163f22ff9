#pragma once

#include "core/character/character.hpp"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace rigwright {

class Document;

/// The character as it is shown now: at rest, or at a moment of a clip. None of this is saved or undone.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(Document& document, QObject* parent = nullptr);

    /// Unset at rest.
    [[nodiscard]] const std::optional<ClipTime>& moment() const { return m_moment; }
    void setMoment(std::optional<ClipTime> moment);
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    /// Loops the clip in real time, starting with the first clip if none is chosen.
    void setPlaying(bool playing);

    /// In character space.
    [[nodiscard]] const ModelPose& pose() const { return m_pose; }
    /// For each mesh, a weight for each blend shape.
    [[nodiscard]] std::span<const std::vector<float>> blendShapeWeights() const { return m_blendShapeWeights; }
    /// The diagonal of the resting skeleton's box, in metres.
    [[nodiscard]] double size() const { return m_size; }

signals:
    void changed();

private:
    void followDocument();
    void advance();

    Document& m_document;
    std::optional<ClipTime> m_moment;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    ModelPose m_pose;
    std::vector<std::vector<float>> m_blendShapeWeights;
    double m_size = 1;
};

} // namespace rigwright
