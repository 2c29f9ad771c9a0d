package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Continuation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a page says of the rest of its result. */
final class Notice {
    private final Page.End end;
    private final int characters;
    private final ObjectNode json = Json.object();

    /** {@code characters} is the size of the whole result, so that a reader can tell what the rest would cost. */
    Notice(Page.End end, int characters) {
        this.characters = characters;
        this.end = end;
        json.put("at", end.at());
        if (!end.fields().isEmpty()) {
            end.fields().forEach(json.putArray("fields")::add);
        }
        if (end.json() != null) {
            json.put("json", end.json());
        }
    }

    Notice counting(int omitted, Offset next) {
        json.put("omitted", omitted).put("nextOffset", next.argument());
        return this;
    }

    JsonNode continuedBy(String tool, String argument, String cursor, boolean readOnly) {
        if (!argument.equals(Continuation.CURSOR)) {
            json.put("argument", argument);
        }
        return json.put(Continuation.CURSOR, cursor)
                .put(
                        "hint",
                        "%s For the next page, call %s again with the same arguments and this cursor as \"%s\".%s"
                                .formatted(
                                        whatIsLeft(),
                                        tool,
                                        argument,
                                        readOnly
                                                ? ""
                                                : " That only fetches, and works for %d minutes."
                                                        .formatted(KeptResults.LIFETIME.toMinutes())));
    }

    JsonNode notKept() {
        return json.put(
                "hint",
                whatIsLeft() + " The rest could not be kept, so there is no cursor. The call itself succeeded:"
                        + " do not repeat it for the rest, but use a tool that reads.");
    }

    private String whatIsLeft() {
        String start = "The result has " + characters + " characters, which do not fit. ";
        if (end.json() != null) {
            return start + "It comes as JSON text, in the \"json\" of each page.";
        }
        return start + "This page stops at the place in \"at\""
                + (end.fields().isEmpty() ? "." : ", and lacks all or part of the \"fields\".");
    }
}
