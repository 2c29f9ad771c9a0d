package dev.chartermcp.core.backend;

import static dev.chartermcp.core.backend.Operations.bodyOf;
import static dev.chartermcp.core.backend.Operations.get;
import static dev.chartermcp.core.backend.Operations.parameter;
import static dev.chartermcp.core.backend.Operations.post;
import static dev.chartermcp.core.backend.Operations.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Operation.Style;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.openapi4j.operation.validator.util.PathResolver;
import org.openapi4j.operation.validator.util.convert.ParameterConverter;
import org.openapi4j.parser.model.v3.AbsParameter;
import org.openapi4j.parser.model.v3.Parameter;
import org.openapi4j.parser.model.v3.Schema;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.http.codec.multipart.DefaultPartHttpMessageReader;
import org.springframework.http.codec.multipart.FilePart;
import org.springframework.http.codec.multipart.Part;
import org.springframework.http.server.PathContainer;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Decoders that others wrote read back what the writer wrote: openapi4j its styles, and Netty and Spring its escapes and bodies. */
class ReadBackTest {
    private static final String PLAIN = "abcXYZ019_-";
    private static final String HOSTILE = "a/?#&=+%;,. :\"\\\r\n\t{}é🙂2F~|*";

    private record Form(Place place, Style style, String spelt, boolean explode, String type) {}

    private record Holder(Object v) {}

    private static final List<Form> FORMS = Stream.of("string", "array", "object")
            .flatMap(type -> Stream.of(true, false)
                    .flatMap(explode -> Stream.of(
                            new Form(Place.PATH, Style.SIMPLE, "simple", explode, type),
                            new Form(Place.PATH, Style.LABEL, "label", explode, type),
                            new Form(Place.PATH, Style.MATRIX, "matrix", explode, type),
                            new Form(Place.HEADER, Style.SIMPLE, "simple", explode, type),
                            new Form(Place.QUERY, Style.FORM, "form", explode, type))))
            .collect(Collectors.toCollection(ArrayList::new));

    static {
        for (boolean explode : List.of(true, false)) {
            FORMS.add(new Form(Place.QUERY, Style.SPACE_DELIMITED, "spaceDelimited", explode, "array"));
            FORMS.add(new Form(Place.QUERY, Style.PIPE_DELIMITED, "pipeDelimited", explode, "array"));
        }
        FORMS.add(new Form(Place.QUERY, Style.DEEP_OBJECT, "deepObject", true, "object"));
        Stream.of("string", "array", "object")
                .forEach(type -> FORMS.add(new Form(Place.COOKIE, Style.FORM, "form", false, type)));
    }

    @Property(tries = 30, seed = "17")
    void everyStyleMeansWhatOpenApiSays(@ForAll long seed) {
        var random = new Random(seed);

        for (Form form : FORMS) {
            JsonNode value = switch (form.type()) {
                case "array" -> listOf(random, PLAIN);
                case "object" -> Json.object().put("x", text(random, PLAIN)).put("y", text(random, PLAIN));
                default -> StringNode.valueOf(text(random, PLAIN));
            };
            BackendRequest request = written(get(
                            form.place() == Place.PATH ? "/a/{v}" : "/a",
                            parameter("v", form.place(), form.style(), form.explode()))
                    .put(form.place(), "v", value));
            JsonNode read = Json.MAPPER.readTree(String.valueOf(decode(form, request)));
            // openapi4j keeps neither the order nor the repeats of a repeated name. Netty's decoder checks those below.
            boolean isRepeated = form.place() == Place.QUERY && form.explode() && value.isArray();
            assertThat(isRepeated ? Set.copyOf(read.values()) : read)
                    .as("%s %s", form, request.target())
                    .isEqualTo(isRepeated ? Set.copyOf(value.values()) : value);
        }
    }

    @Property(tries = 300, seed = "17")
    void anyTextStaysOneSegmentParameterOrCookie(@ForAll long seed) {
        var random = new Random(seed);
        String id = "i" + text(random, HOSTILE);
        ArrayNode items = listOf(random, HOSTILE);
        List<String> expected = items.valueStream().map(JsonNode::stringValue).toList();
        BackendRequest request = written(get(
                        "/a/{id}/b{m}/?fixed=1#variant",
                        parameter("id", Place.PATH, Style.SIMPLE, false),
                        parameter("m", Place.PATH, Style.MATRIX, true),
                        parameter("q[]", Place.QUERY, Style.FORM, true),
                        parameter("c", Place.COOKIE, Style.FORM, true))
                .put(Place.PATH, "id", StringNode.valueOf(id))
                .put(Place.PATH, "m", items)
                .put(Place.QUERY, "q[]", items)
                .put(Place.COOKIE, "c", items));

        List<PathContainer.PathSegment> segments =
                PathContainer.parsePath(URI.create(request.target()).getRawPath()).elements().stream()
                        .filter(PathContainer.PathSegment.class::isInstance)
                        .map(PathContainer.PathSegment.class::cast)
                        .toList();
        assertThat(segments).extracting(PathContainer.PathSegment::valueToMatch).containsExactly("a", id, "b");
        assertThat(segments.get(2).parameters().get("m"))
                .isEqualTo(expected.stream().filter(item -> !item.isBlank()).toList());
        assertThat(new QueryStringDecoder(request.target()).parameters())
                .isEqualTo(Map.of("fixed", List.of("1"), "q[]", expected));
        assertThat(ServerCookieDecoder.STRICT.decodeAll(request.headers().get("Cookie")))
                .allMatch(cookie -> cookie.name().equals("c"))
                .extracting(cookie -> QueryStringDecoder.decodeComponent(cookie.value()))
                .isEqualTo(expected);
    }

    @Property(tries = 300, seed = "17")
    void reservedCharactersNeverStartAnotherParameter(@ForAll long seed) {
        String text = text(new Random(seed), HOSTILE.replace("%", ""));
        var reserved = new Operation.Parameter("q", "query", false, Json.object(), Style.FORM, true, true, null, null);
        String target = written(get("/a", reserved).put(Place.QUERY, "q", StringNode.valueOf(text)))
                .target();
        assertThat(QueryStringDecoder.builder()
                        .semicolonIsNormalChar(true)
                        .build(URI.create(target))
                        .parameters())
                .isEqualTo(Map.of("q", List.of(text)));
        assertThat(target).doesNotContain("%2F", "%3A");
    }

    @Property(tries = 300, seed = "17")
    void aNumberKeepsEveryDigitAndHasNoExponent(@ForAll long seed) {
        var random = new Random(seed);
        var number = new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(80) - 40);
        String target = written(get("/a").put(Place.QUERY, "n", DecimalNode.valueOf(number)))
                .target();
        String sent = new QueryStringDecoder(target).parameters().get("n").get(0);
        assertThat(sent).matches("\\d+(\\.\\d+)?");
        assertThat(new BigDecimal(sent)).isEqualByComparingTo(number);
    }

    /** Spring's property paths nest with the same brackets, so each name must lead to its value in what was given. */
    @Property(tries = 300, seed = "17")
    void aNestedFormHasEachLeafUnderItsPath(@ForAll long seed) {
        var random = new Random(seed);
        List<String> leaves = new ArrayList<>();
        JsonNode value = tree(random, 3, leaves);
        String remark = text(random, HOSTILE);
        BackendRequest request = written(post(
                        MediaTypes.FORM,
                        Json.object(),
                        Map.of("v", new Operation.Encoding(null, Style.DEEP_OBJECT, true, false)))
                .put(Place.BODY_FIELD, "v", value)
                .put(Place.BODY_FIELD, "remark", StringNode.valueOf(remark))
                .put(Place.BODY_FIELD, "json", Json.object().set("v", value)));

        Map<String, List<String>> fields =
                new HashMap<>(new QueryStringDecoder(new String(bodyOf(request), UTF_8), false).parameters());
        assertThat(fields.remove("remark")).containsExactly(remark);
        assertThat(Json.MAPPER.readTree(fields.remove("json").get(0)).get("v")).isEqualTo(value);
        var given = new DirectFieldAccessor(new Holder(Json.MAPPER.treeToValue(value, Object.class)));
        assertThat(fields)
                .hasSameSizeAs(leaves)
                .allSatisfy((name, sent) -> assertThat(sent).containsExactly((String) given.getPropertyValue(name)));
    }

    @Property(tries = 100, seed = "17")
    void multipartHasEachFieldAndFileAndNothingElse(@ForAll long seed) {
        var random = new Random(seed);
        String remark = text(random, HOSTILE) + "\r\n--\r\n";
        String filename = text(random, HOSTILE.replace("%", "").replace("+", ""));
        byte[] bytes = new byte[random.nextInt(2_000)];
        random.nextBytes(bytes);
        ArrayNode files = Json.array();
        files.addObject()
                .put("base64", Base64.getMimeEncoder().encodeToString(bytes))
                .put("filename", filename + ".bin");
        files.addObject().put("text", remark).put("mediaType", "text/markdown");
        JsonNode schema = Json.object()
                .set("properties", Json.object().set("files", Json.object().set("items", Operations.FILE)));
        BackendRequest request = written(post(
                                "multipart/form-data",
                                schema,
                                Map.of(),
                                new Operation.CredentialField(Place.BODY_FIELD, "token"))
                        .put(Place.BODY_FIELD, "files", files)
                        .put(Place.BODY_FIELD, "remark", StringNode.valueOf(remark))
                        .put(Place.BODY_FIELD, "about", Json.object().put("n", 1)))
                .with(Place.BODY_FIELD, "token", "s");

        List<Part> parts = partsOf(request);
        assertThat(parts).extracting(Part::name).containsExactly("token", "remark", "about", "files", "files");
        assertThat(parts)
                .extracting(ReadBackTest::contentOf)
                .containsExactly(
                        "s".getBytes(UTF_8),
                        remark.getBytes(UTF_8),
                        "{\"n\":1}".getBytes(UTF_8),
                        bytes,
                        remark.getBytes(UTF_8));
        assertThat(parts)
                .extracting(part -> part.headers().getFirst("Content-Type"))
                .containsExactly(null, null, "application/json", "application/octet-stream", "text/markdown");
        String sentName = ((FilePart) parts.get(3)).filename();
        assertThat(sentName).doesNotContain("/", "\\", "\n");
        assertThat(QueryStringDecoder.decodeComponent(sentName)).isEqualTo(filename + ".bin");
    }

    private static Object decode(Form form, BackendRequest request) {
        Schema text = new Schema().setType("string");
        Schema schema = new Schema()
                .setType(form.type())
                .setItemsSchema(text)
                .setProperty("x", text)
                .setProperty("y", text);
        Parameter parameter = new Parameter().setName("v");
        parameter.setStyle(form.spelt()).setExplode(form.explode()).setSchema(schema);
        Map<String, AbsParameter<Parameter>> declared = Map.of("v", parameter);
        URI target = URI.create(request.target());
        return (switch (form.place()) {
                    case PATH ->
                        ParameterConverter.pathToNode(
                                null, declared, PathResolver.instance().solve("/a/{v}"), target.getPath());
                    case QUERY -> ParameterConverter.queryToNode(null, declared, target.getRawQuery(), "UTF-8");
                    case HEADER ->
                        ParameterConverter.headersToNode(
                                null,
                                declared,
                                Map.of("v", List.of(request.headers().get("v"))));
                    // Joined by commas, a value is beyond what the strict decoder takes.
                    default ->
                        ParameterConverter.cookiesToNode(
                                null,
                                declared,
                                ServerCookieDecoder.LAX
                                        .decodeAll(request.headers().get("Cookie"))
                                        .stream()
                                        .collect(Collectors.toMap(Cookie::name, Cookie::value)));
                })
                .get("v");
    }

    private static List<Part> partsOf(BackendRequest request) {
        var message = new ReactiveHttpInputMessage() {
            @Override
            public HttpHeaders getHeaders() {
                var headers = new HttpHeaders();
                headers.setAll(request.headers());
                return headers;
            }

            @Override
            public Flux<DataBuffer> getBody() {
                return Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(bodyOf(request)));
            }
        };
        return new DefaultPartHttpMessageReader()
                .read(ResolvableType.forClass(Part.class), message, Map.of())
                .collectList()
                .block();
    }

    private static byte[] contentOf(Part part) {
        return DataBufferUtils.join(part.content())
                .map(joined -> {
                    byte[] bytes = new byte[joined.readableByteCount()];
                    joined.read(bytes);
                    return bytes;
                })
                .defaultIfEmpty(new byte[0])
                .block();
    }

    private static JsonNode tree(Random random, int depth, List<String> leaves) {
        int kind = depth == 0 ? 0 : random.nextInt(3);
        if (kind == 0) {
            leaves.add(text(random, HOSTILE));
            return StringNode.valueOf(leaves.get(leaves.size() - 1));
        }
        ArrayNode list = Json.array();
        ObjectNode object = Json.object();
        for (int i = random.nextInt(3); i >= 0; i--) {
            JsonNode part = tree(random, depth - 1, leaves);
            list.add(part);
            object.set("k" + i + text(random, "a&=+% é."), part);
        }
        return kind == 1 ? list : object;
    }

    private static ArrayNode listOf(Random random, String alphabet) {
        ArrayNode items = Json.array();
        for (int i = random.nextInt(4); i >= 0; i--) {
            items.add("t" + text(random, alphabet));
        }
        return items;
    }

    private static String text(Random random, String alphabet) {
        int[] points = alphabet.codePoints().toArray();
        int[] drawn = random.ints(1 + random.nextInt(8), 0, points.length)
                .map(i -> points[i])
                .toArray();
        return new String(drawn, 0, drawn.length);
    }
}
