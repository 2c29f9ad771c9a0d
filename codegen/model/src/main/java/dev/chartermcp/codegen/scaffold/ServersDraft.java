package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ArrayNode;

/** The servers that operations have to themselves, as {@code backend.servers} of catalogue.yaml. */
final class ServersDraft {
    private ServersDraft() {}

    /** Those of the {@code chosen} among the API's {@code operations}. */
    static ArrayNode of(Source document, List<OperationContract> operations, List<OperationContract> chosen) {
        List<String> general = urlsOf(document);
        Map<String, List<String>> byUrl = new LinkedHashMap<>();
        for (OperationContract operation : operations) {
            List<String> own = urlsOf(operation.source());
            if (!own.isEmpty() && own.stream().noneMatch(general::contains)) {
                byUrl.computeIfAbsent(own.get(0), url -> new ArrayList<>()).add(operation.id());
            }
        }
        // Where every operation names its server and the document none, the commonest is the backend's URL.
        if (general.isEmpty() && byUrl.values().stream().mapToInt(List::size).sum() == operations.size()) {
            byUrl.entrySet().stream()
                    .max(Comparator.comparing(server -> server.getValue().size()))
                    .map(Map.Entry::getKey)
                    .ifPresent(byUrl::remove);
        }
        ArrayNode servers = Json.array();
        Set<String> taken = new HashSet<>();
        Set<String> kept = chosen.stream().map(OperationContract::id).collect(Collectors.toSet());
        byUrl.forEach((url, ids) -> {
            String name = SettingNames.claim(subjectOf(url), taken);
            ids.retainAll(kept);
            if (!ids.isEmpty()) {
                servers.addObject().put("name", name).put("url", url).set("operations", Json.MAPPER.valueToTree(ids));
            }
        });
        return servers;
    }

    private static List<String> urlsOf(Source owner) {
        return owner.get("servers").elements().stream()
                .map(Description::filledIn)
                .filter(url -> !url.isEmpty())
                .map(url -> StringUtils.defaultIfEmpty(StringUtils.stripEnd(url, "/"), "/"))
                .toList();
    }

    /** The first label of its host's name, or else its path. */
    private static String subjectOf(String url) {
        String rest = url.replaceFirst("^(\\w+:)?//", "");
        String label = rest.split("[.:/]", -1)[0];
        return label.matches(".*[A-Za-z].*") ? label : StringUtils.substringAfter(rest, '/');
    }
}
