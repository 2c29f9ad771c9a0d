package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.mcp.Dialogue;
import java.util.Arrays;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** What a client can be asked for. */
enum InputKind {
    ELICITATION(Dialogue.FORMS) {
        /** An empty declaration means forms, and forms are all that we send. */
        @Override
        boolean declaredIn(JsonNode capabilities) {
            JsonNode modes = capabilities.path(capability());
            return modes.isObject() && (modes.has("form") || !modes.has("url"));
        }

        @Override
        boolean answeredBy(JsonNode params, JsonNode answer) {
            return switch (answer.path("action").stringValue("")) {
                case "accept" ->
                    answer.path("content").isObject()
                            && new SchemaCheck(params.path("requestedSchema"))
                                    .problems(answer.path("content"))
                                    .isEmpty();
                case "decline", "cancel" -> true;
                default -> false;
            };
        }
    },
    SAMPLING("sampling/createMessage") {
        @Override
        boolean answeredBy(JsonNode params, JsonNode answer) {
            return answer.path("content").isContainer();
        }
    },
    ROOTS("roots/list") {
        @Override
        boolean answeredBy(JsonNode params, JsonNode answer) {
            return answer.path("roots").isArray();
        }
    };

    private final String method;

    InputKind(String method) {
        this.method = method;
    }

    static InputKind of(String method) {
        return Arrays.stream(values())
                .filter(kind -> kind.method.equals(method))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("A client cannot be asked " + method));
    }

    String capability() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean declaredIn(JsonNode capabilities) {
        return capabilities.path(capability()).isObject();
    }

    abstract boolean answeredBy(JsonNode params, JsonNode answer);
}
