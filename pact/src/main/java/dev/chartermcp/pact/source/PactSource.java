package dev.chartermcp.pact.source;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A catalogue's pact, read from {@code pacts/<catalogue>/} on the class path. */
public record PactSource(Catalogue catalogue, Preamble preamble, Map<String, List<Interaction>> bySubject) {

    /** The value that stands for the server's credential. Whoever verifies supplies it. */
    public static final String CREDENTIAL = "credential";

    private static final Pattern PATH_PARAMETER = Pattern.compile("\\{([^}]+)}");

    /** Empty if the catalogue has no pact. */
    public static Optional<PactSource> load(String catalogue) {
        return read(catalogue, "pact", Preamble.class).map(preamble -> {
            Map<String, List<Interaction>> bySubject = new LinkedHashMap<>();
            for (String subject : preamble.subjects()) {
                bySubject.put(
                        subject,
                        List.of(read(catalogue, subject, Interaction[].class)
                                .orElseThrow(() ->
                                        new IllegalStateException("There is no " + resource(catalogue, subject)))));
            }
            return new PactSource(Catalogue.load(catalogue), preamble, bySubject);
        });
    }

    public List<Interaction> interactions() {
        return bySubject.values().stream().flatMap(List::stream).toList();
    }

    public Operation operationOf(Interaction interaction) {
        return catalogue.backend().operation(interaction.operation());
    }

    public int statusOf(Interaction interaction) {
        return interaction.status() != null
                ? interaction.status()
                : operationOf(interaction).replies().stream()
                        .mapToInt(Operation.Reply::status)
                        .min()
                        .orElseThrow();
    }

    public String pathOf(Interaction interaction) {
        return PATH_PARAMETER
                .matcher(operationOf(interaction).path())
                .replaceAll(parameter -> Matcher.quoteReplacement(
                        interaction.path().getOrDefault(parameter.group(1), "$" + parameter.group(1))));
    }

    Map<String, String> headersOf(Interaction interaction) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Authorization", "Bearer " + credentialOf(interaction));
        if (!interaction.unscoped()) {
            headers.putAll(preamble.headers());
        }
        if (!interaction.events().isEmpty()) {
            headers.put("Accept", "text/event-stream");
        }
        headers.putAll(interaction.headers());
        return headers;
    }

    public String credentialOf(Interaction interaction) {
        return interaction.wrongCredential() ? "not-the-credential" : "$" + CREDENTIAL;
    }

    /** The values that the request takes from its provider state. */
    public Set<String> valuesNeededBy(Interaction interaction) {
        Set<String> names = Placeholders.namesIn(
                pathOf(interaction) + " " + interaction.query() + headersOf(interaction) + interaction.body());
        names.remove(CREDENTIAL);
        return names;
    }

    public Placeholders examples() {
        Map<String, String> examples = new HashMap<>(Map.of(CREDENTIAL, "the-credential"));
        preamble.values().forEach((name, value) -> examples.put(name, value.example()));
        return new Placeholders(examples);
    }

    private static <T> Optional<T> read(String catalogue, String file, Class<T> type) {
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        try (InputStream yaml = PactSource.class.getClassLoader().getResourceAsStream(resource(catalogue, file))) {
            if (yaml == null) {
                return Optional.empty();
            }
            JsonNode tree = Json.MAPPER.valueToTree(new Yaml(options).load(yaml));
            return Optional.of(Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .<T>readValue(tree));
        } catch (IOException | RuntimeException failure) {
            throw new IllegalStateException(resource(catalogue, file) + ": " + failure.getMessage(), failure);
        }
    }

    private static String resource(String catalogue, String file) {
        return "pacts/" + catalogue + "/" + file + ".yaml";
    }
}
