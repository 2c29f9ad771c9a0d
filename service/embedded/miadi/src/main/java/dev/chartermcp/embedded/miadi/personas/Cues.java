package dev.chartermcp.embedded.miadi.personas;

import dev.chartermcp.api.miadi.model.CueAction;
import dev.chartermcp.api.miadi.model.CueDetection;
import dev.chartermcp.api.miadi.model.CueReport;
import dev.chartermcp.api.miadi.model.DetectCuesRequest;
import dev.chartermcp.api.miadi.model.Session;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Timestamps;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the modes and personas that a text asks for. */
final class Cues {
    private static final Comparator<Cue> BEST_FIRST = Comparator.comparingDouble(Cue::confidence)
            .thenComparing(cue -> cue.trigger().autoSwitch())
            .reversed();

    private record Cue(String type, String targetId, double confidence, Roster.Trigger trigger) {
        CueDetection detection() {
            return Json.MAPPER.convertValue(this, CueDetection.class).autoSwitch(trigger.autoSwitch());
        }

        CueAction action() {
            return new CueAction()
                    .type(type)
                    .targetId(targetId)
                    .confidence(confidence)
                    .autoSwitch(trigger.autoSwitch());
        }
    }

    private Cues() {}

    /** One detection for each target at most, and none for what the session already has. */
    static CueReport detect(Roster roster, DetectCuesRequest request) {
        Utterance said = new Utterance(request.getText());
        Session session = request.getCurrentSession();
        Stream<Cue> modes = roster.modes().stream()
                .filter(mode -> isOffered(mode.id(), request.getAvailableModes()))
                .filter(mode -> session == null || !session.getCurrentMode().equals(mode.id()))
                .flatMap(mode -> best(said, "mode", mode.id(), mode.triggers()).stream());
        Stream<Cue> personas = roster.personas().stream()
                .filter(persona -> isOffered(persona.id(), request.getAvailablePersonas()))
                .filter(persona ->
                        session == null || !session.getActivePersona().equals(persona.id()))
                .flatMap(persona -> best(said, "persona", persona.id(), persona.triggers()).stream());
        List<Cue> cues = Stream.concat(modes, personas).sorted(BEST_FIRST).toList();
        return new CueReport()
                .detections(cues.stream().map(Cue::detection).toList())
                .suggestedAction(cues.isEmpty() ? null : cues.get(0).action())
                .timestamp(Timestamps.now());
    }

    /** Clients that fill in every argument send an empty list for "any". */
    private static boolean isOffered(String id, @Nullable List<String> offered) {
        return offered == null || offered.isEmpty() || offered.contains(id);
    }

    private static Optional<Cue> best(Utterance said, String type, String id, List<Roster.Trigger> triggers) {
        return triggers.stream()
                .map(trigger -> new Cue(type, id, said.confidenceIn(trigger.phrase()), trigger))
                .filter(cue -> cue.confidence() > 0
                        && cue.confidence() >= cue.trigger().confidence())
                .min(BEST_FIRST);
    }
}
