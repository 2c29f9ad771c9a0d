package dev.chartermcp.embedded.miadi.personas;

import dev.chartermcp.api.miadi.model.ContextVariable;
import dev.chartermcp.api.miadi.model.ResolvedCapability;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.BackendFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** Works out what a persona can do in a mode, from the built-in roster or the operator's own. */
@Component
public final class Personas {
    private static final String FILE = "personas.json";

    /** The nearer a source is to the user's present situation, the higher its priority. */
    private enum Source {
        CONTEXT(90),
        MODE(70),
        PERSONA(50),
        GLOBAL(10);

        final double priority;

        Source(double priority) {
            this.priority = priority;
        }
    }

    private final Roster roster;

    Personas(BackendFolder folder) {
        Path file = folder.resolve(FILE);
        try (InputStream json =
                Files.exists(file) ? Files.newInputStream(file) : Personas.class.getResourceAsStream(FILE)) {
            roster = Json.MAPPER
                    .readerFor(Roster.class)
                    .withFeatures(
                            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(json);
            roster.checkReferences();
        } catch (JacksonException malformed) {
            throw new InvalidSettingsException(List.of(file + ": " + malformed.getOriginalMessage()));
        } catch (IOException | ApiException unusable) {
            throw new InvalidSettingsException(List.of(file + ": " + unusable.getMessage()));
        }
    }

    Roster roster() {
        return roster;
    }

    public String defaultModeOf(String persona) {
        return roster.persona(persona).defaultMode();
    }

    /** Highest priority first. A capability appears once, and not at all if it loses a conflict. */
    public List<ResolvedCapability> resolve(String persona, String mode, List<ContextVariable> context) {
        List<String> ofPersona = roster.persona(persona).capabilities();
        Map<String, Source> granted = new LinkedHashMap<>();
        grant(granted, Source.CONTEXT, grantedBy(context));
        grant(granted, Source.MODE, roster.mode(mode).defaultCapabilities());
        grant(granted, Source.PERSONA, ofPersona);
        grant(granted, Source.GLOBAL, roster.everywhere());
        return granted.entrySet().stream()
                .map(grant -> Json.MAPPER
                        .convertValue(roster.capability(grant.getKey()), ResolvedCapability.class)
                        .source(grant.getValue().name().toLowerCase(Locale.ROOT))
                        .priority(grant.getValue().priority))
                .toList();
    }

    private void grant(Map<String, Source> granted, Source source, List<String> ids) {
        for (String id : ids) {
            boolean beaten = roster.conflicts().stream()
                    .anyMatch(rivals -> rivals.contains(id) && rivals.stream().anyMatch(granted::containsKey));
            if (!beaten) {
                granted.putIfAbsent(id, source);
            }
        }
    }

    private List<String> grantedBy(List<ContextVariable> context) {
        return roster.contextRules().stream()
                .filter(rule -> context.stream().anyMatch(variable -> meets(variable, rule)))
                .map(Roster.ContextRule::grants)
                .toList();
    }

    private static boolean meets(ContextVariable variable, Roster.ContextRule rule) {
        JsonNode value = variable.getValue();
        return value != null
                && rule.name().equalsIgnoreCase(variable.getName())
                && rule.value().equalsIgnoreCase(value.asString("").strip());
    }
}
