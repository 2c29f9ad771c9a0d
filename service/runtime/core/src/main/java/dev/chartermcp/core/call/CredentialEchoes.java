package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.CredentialFields;
import dev.chartermcp.core.settings.RemoteBackend;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Blanks the server's credential in a result. Backends echo it among a call's arguments, and in links to the next page. */
final class CredentialEchoes {
    /** Shorter ones are words that data has too, and blanking those would corrupt it. */
    private static final int MIN_LENGTH = 8;

    private final List<String> forms;

    CredentialEchoes(String credential) {
        forms = credential.length() < MIN_LENGTH ? List.of() : CredentialFields.formsOf(credential);
    }

    /** An embedded backend echoes nothing. */
    static ToolAction around(ToolAction action, @Nullable RemoteBackend remote) {
        if (remote == null) {
            return action;
        }
        var echoes = new CredentialEchoes(remote.credential().value());
        return (arguments, context) -> action.run(arguments, context).map(echoes::blank);
    }

    /** Objects and arrays are changed in place. */
    JsonNode blank(JsonNode value) {
        if (value instanceof ObjectNode object) {
            boolean inName = false;
            for (Map.Entry<String, JsonNode> property : object.properties()) {
                property.setValue(blank(property.getValue()));
                inName |= isIn(property.getKey());
            }
            if (inName) {
                ObjectNode renamed = Json.object();
                object.forEachEntry((name, property) -> renamed.set(blank(name), property));
                return renamed;
            }
        } else if (value instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, blank(array.get(i)));
            }
        } else if (value.isString() && isIn(value.stringValue())) {
            return StringNode.valueOf(blank(value.stringValue()));
        }
        return value;
    }

    private boolean isIn(String text) {
        for (String form : forms) {
            if (text.length() >= form.length() && text.contains(form)) {
                return true;
            }
        }
        return false;
    }

    private String blank(String text) {
        return forms.stream().reduce(text, (rest, form) -> rest.replace(form, "[secret]"));
    }
}
