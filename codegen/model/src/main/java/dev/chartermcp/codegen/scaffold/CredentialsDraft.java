package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.lint.CredentialsCheck;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A description's security schemes and requirements, as {@code backend.credentials} of catalogue.yaml. */
final class CredentialsDraft {
    /** These answer a challenge or sign the request, so no fixed value will do. */
    private static final Set<String> NEED_A_DIALOGUE = Set.of(
            "digest", "negotiate", "ntlm", "hoba", "mutual", "oauth", "dpop", "vapid", "scram-sha-1", "scram-sha-256");

    /** OpenAPI has no place for a key's prefix, so descriptions put it in words. */
    private static final Pattern PREFIX_IN_WORDS = Pattern.compile(
            "(?i)(?:prefix(?:ed)?|prepend(?:ed)?|preceded)(?: it| the \\w+)?(?: with| by)?(?: the word)?:? [\"'`](?<before>[\\w-]+) ?[\"'`]"
                    + "|[\"'`](?<after>[\\w-]+) ?[\"'`] prefix"
                    + "|(?:[\"'`]|authorization: )(?<shown>(?!authorization)[\\w-]+) [<{$\\[]");

    private final Source document;
    private final List<OperationContract> operations;

    /** By their names in the description. */
    private final Map<String, ObjectNode> schemes = new LinkedHashMap<>();

    CredentialsDraft(Source document, List<OperationContract> operations) {
        this.document = document;
        this.operations = operations;
        Set<String> taken = new HashSet<>();
        declaredIn(document)
                .forEach((name, scheme) -> draft(name, scheme)
                        .ifPresent(drafted -> schemes.put(
                                name,
                                Json.object()
                                        .put("name", SettingNames.claim(name, taken))
                                        .setAll(drafted))));
    }

    /** What the catalogue's author must know of the schemes that have no entry. */
    static List<String> omissions(Source document) {
        return declaredIn(document).entrySet().stream()
                .filter(scheme -> kindOf(scheme.getValue()).isEmpty())
                .map(scheme -> scheme.getValue().get("type").text().equals("mutualTLS")
                        ? "The security scheme %s is a client certificate, which the operator sets."
                                .formatted(scheme.getKey())
                        : "The security scheme %s is of a kind that the server cannot send, and was left out."
                                .formatted(scheme.getKey()))
                .toList();
    }

    /**
     * It requires none, since descriptions often demand a credential where some of the API is open.
     *
     * @param api all its operations, from which the usual schemes are concluded
     * @param inUseOnly whether to leave out the schemes that none of the catalogue's operations takes
     */
    ObjectNode toJson(List<OperationContract> api, boolean inUseOnly) {
        Map<String, List<String>> stated = new LinkedHashMap<>();
        api.forEach(operation -> takenBy(operation).ifPresent(names -> stated.put(operation.id(), names)));
        List<String> all = namesOf(schemes.keySet());
        List<String> usual =
                stated.size() < api.size() ? all : commonest(stated.values()).orElse(all);
        // If none is said to take any, the operator who sets one knows better.
        if (stated.size() == api.size() && stated.values().stream().allMatch(List::isEmpty)) {
            stated.clear();
        }
        List<ObjectNode> kept = inUseOnly
                ? inUse(operations.stream()
                        .flatMap(operation -> stated.getOrDefault(operation.id(), usual).stream())
                        .collect(Collectors.toSet()))
                : List.copyOf(schemes.values());
        List<String> keptNames =
                kept.stream().map(scheme -> scheme.path("name").asString()).toList();

        ObjectNode json = Json.object().put("required", false);
        kept.forEach(scheme -> json.withArrayProperty("schemes").add(scheme));
        if (!usual.equals(keptNames) && keptNames.containsAll(usual)) {
            json.set("usual", listOf(usual));
        }
        for (OperationContract operation : operations) {
            List<String> names = stated.get(operation.id());
            if (names != null && (names.isEmpty() || !names.equals(usual))) {
                json.withObjectProperty("operations").set(operation.id(), listOf(names));
            }
        }
        return json;
    }

    /** A catalogue's only scheme decides how its token is sent, so a choice must not make one the only one. */
    private List<ObjectNode> inUse(Set<String> used) {
        List<ObjectNode> kept = schemes.values().stream()
                .filter(scheme -> used.contains(scheme.path("name").asString()))
                .toList();
        return kept.size() == 1 && !kept.get(0).path("type").asString().equals("bearer")
                ? List.copyOf(schemes.values())
                : kept;
    }

    /** Empty if the description does not say, or names only schemes that it lacks. */
    private Optional<List<String>> takenBy(OperationContract operation) {
        Source security = securityOf(operation);
        List<String> named = security.elements().stream()
                .flatMap(alternative -> alternative.fields().keySet().stream())
                .distinct()
                .toList();
        List<String> known = namesOf(named);
        return !security.value().isArray() || (known.isEmpty() && !named.isEmpty())
                ? Optional.empty()
                : Optional.of(known);
    }

    private Source securityOf(OperationContract operation) {
        return (operation.source().has("security") ? operation.source() : document).get("security");
    }

    private List<String> namesOf(Collection<String> described) {
        return described.stream()
                .flatMap(name -> Stream.ofNullable(schemes.get(name)))
                .map(scheme -> scheme.path("name").asString())
                .toList();
    }

    private Optional<ObjectNode> draft(String name, Source scheme) {
        return kindOf(scheme).map(kind -> {
            String tokenUrl =
                    scheme.find("flows.clientCredentials.tokenUrl").text().strip();
            if (!tokenUrl.isEmpty()) {
                kind.put("tokenUrl", tokenUrl);
                operations.stream()
                        .flatMap(operation -> securityOf(operation).elements().stream())
                        .flatMap(alternative -> alternative.get(name).elements().stream())
                        .map(Source::text)
                        .filter(scope -> scope.matches("[!-~]+"))
                        .distinct()
                        .forEach(scope -> kind.withArrayProperty("scopes").add(scope));
            }
            return kind;
        });
    }

    private static Optional<ObjectNode> kindOf(Source scheme) {
        return switch (scheme.get("type").text()) {
            case "oauth2", "openIdConnect" -> Optional.of(Json.object().put("type", "bearer"));
            case "http" -> ofHttp(scheme.get("scheme").text().strip());
            case "apiKey" -> ofKey(scheme);
            default -> Optional.empty();
        };
    }

    private static Optional<ObjectNode> ofHttp(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (lower.equals("bearer") || lower.equals("basic")) {
            return Optional.of(Json.object().put("type", lower));
        }
        return Optional.of(key("header", "Authorization").put("prefix", word + " "))
                .filter(key -> word.matches("[\\w-]+") && !NEED_A_DIALOGUE.contains(lower));
    }

    private static Optional<ObjectNode> ofKey(Source scheme) {
        String in = scheme.get("in").text();
        String field = scheme.get("name").text().strip();
        if (!in.matches("header|query|cookie") || !CredentialsCheck.canCarry(in, field)) {
            return Optional.empty();
        }
        ObjectNode key = key(in, field);
        if (in.equals("header") && field.equalsIgnoreCase("Authorization")) {
            prefixIn(scheme.get("description").text()).ifPresent(word -> key.put("prefix", word + " "));
        }
        return Optional.of(key);
    }

    private static Optional<String> prefixIn(String description) {
        Matcher said = PREFIX_IN_WORDS.matcher(description);
        return said.find()
                ? Stream.of("before", "after", "shown")
                        .flatMap(group -> Stream.ofNullable(said.group(group)))
                        .findFirst()
                : Optional.of("Bearer")
                        .filter(word -> Wording.words(description).contains("bearer"));
    }

    private static ObjectNode key(String in, String field) {
        return Json.object().put("type", in).put("field", field);
    }

    private static Optional<List<String>> commonest(Collection<List<String>> lists) {
        return lists.stream()
                .filter(names -> !names.isEmpty())
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static ArrayNode listOf(List<String> names) {
        return Json.MAPPER.valueToTree(names);
    }

    private static Map<String, Source> declaredIn(Source document) {
        return document.find("components.securitySchemes").fields();
    }
}
