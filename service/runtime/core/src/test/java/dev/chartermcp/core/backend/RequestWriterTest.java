package dev.chartermcp.core.backend;

import static dev.chartermcp.core.backend.Operations.FILE;
import static dev.chartermcp.core.backend.Operations.bodyOf;
import static dev.chartermcp.core.backend.Operations.get;
import static dev.chartermcp.core.backend.Operations.json;
import static dev.chartermcp.core.backend.Operations.parameter;
import static dev.chartermcp.core.backend.Operations.post;
import static dev.chartermcp.core.backend.Operations.written;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Operation.Style;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class RequestWriterTest {
    private static final Map<String, Operation.Encoding> NESTED =
            Map.of("v", new Operation.Encoding(null, Style.DEEP_OBJECT, true, false));

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            PATH  ! LABEL           ! false ! ['blue', 'black']       ! /a/.blue,black
            PATH  ! LABEL           ! false ! {'R': 100, 'G': 200}    ! /a/.R,100,G,200
            PATH  ! LABEL           ! true  ! ['1.5', '2']            ! /a/.1%2E5.2
            PATH  ! MATRIX          ! false ! ''                      ! /a/;v
            PATH  ! SIMPLE          ! false ! ['a,b', 'c/d']          ! /a/a%2Cb,c%2Fd
            PATH  ! PIPE_DELIMITED  ! false ! ['a', 'b']              ! /a/a%7Cb
            PATH  ! SIMPLE          ! false ! '...'                   ! /a/...
            QUERY ! TAB_DELIMITED   ! false ! ['a', 'b']              ! /a?v=a%09b
            QUERY ! SPACE_DELIMITED ! false ! {'R': 100}              ! /a?v=R%20100
            QUERY ! FORM            ! false ! 'a,b'                   ! /a?v=a%2Cb
            QUERY ! FORM            ! false ! []                      ! /a
            QUERY ! FORM            ! true  ! [null]                  ! /a
            QUERY ! FORM            ! true  ! null                    ! /a
            QUERY ! FORM            ! true  ! ''                      ! /a?v=
            QUERY ! FORM            ! true  ! {'a': [1, 2], 'b': null} ! /a?a=1&a=2
            QUERY ! FORM            ! true  ! [1e-7, 1e21, true]      ! /a?v=0.0000001&v=1000000000000000000000&v=true
            QUERY ! DEEP_OBJECT     ! true  ! {'a': [7], 'b': null}   ! /a?v%5Ba%5D%5B0%5D=7
            QUERY ! DEEP_OBJECT     ! true  ! 5                       ! /a?v=5
            """)
    void writesAValueInItsStyle(Place place, Style style, boolean explode, String value, String target) {
        assertThat(written(get(place == Place.PATH ? "/a/{v}" : "/a", parameter("v", place, style, explode))
                                .put(place, "v", json(value)))
                        .target())
                .isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            PATH   ! SIMPLE         ! false ! '..'            ! An id cannot be
            PATH   ! SIMPLE         ! false ! ''              ! An id cannot be
            PATH   ! SIMPLE         ! false ! []              ! An id cannot be
            PATH   ! SIMPLE         ! false ! null            ! An id cannot be
            PATH   ! LABEL          ! false ! '.'             ! An id cannot be
            PATH   ! LABEL          ! true  ! ['.']           ! An id cannot be
            PATH   ! SIMPLE         ! false ! 'a\\ud800'      ! half of a surrogate pair
            QUERY  ! PIPE_DELIMITED ! false ! ['a|b']         ! separates its items
            QUERY  ! FORM           ! true  ! {'other': 1}    ! another value of that name
            QUERY  ! FORM           ! true  ! {'fixed': 2}    ! another value of that name
            QUERY  ! DEEP_OBJECT    ! true  ! {'a][b': 1}     ! nest its keys
            QUERY  ! FORM           ! true  ! 1e999999999     ! digits
            HEADER ! SIMPLE         ! false ! 'a\\r\\nX: 1'   ! printable ASCII
            HEADER ! SIMPLE         ! false ! ['a,b']         ! separates its items
            """)
    void refusesAValueThatWouldBeReadAsAnother(Place place, Style style, boolean explode, String value, String reason) {
        assertRefused(
                () -> written(get(
                                place == Place.PATH ? "/a/{v}/b" : "/a?fixed=1",
                                parameter("v", place, style, explode),
                                parameter("other", Place.QUERY, Style.FORM, true))
                        .put(place, "v", json(value))),
                reason);
    }

    @Test
    void twoValuesMakeNoDotSegmentTogether() {
        assertRefused(
                () -> written(get("/a/{x}{y}").put(Place.PATH, "x", json("'.'")).put(Place.PATH, "y", json("'.'"))),
                "An id cannot be");
        assertThat(written(get("/é/{x}.{y}/#z")
                                .put(Place.PATH, "x", json("'.'"))
                                .put(Place.PATH, "y", json("'{x}'")))
                        .target())
                .isEqualTo("/%C3%A9/..%7Bx%7D/");
    }

    @Test
    void aContentParameterIsWrittenWhole() {
        BackendRequest request = written(get("/a", content("query"), content("header"))
                .put(Place.QUERY, "v", json("{'a': []}"))
                .put(Place.HEADER, "v", json("{'a': 'é'}")));
        assertThat(request.target()).isEqualTo("/a?v=%7B%22a%22%3A%5B%5D%7D");
        assertThat(request.headers()).containsEntry("v", "{\"a\":\"\\u00E9\"}");
    }

    @Test
    void suppliesWhatNothingGives() {
        var region = new Operation.Parameter(
                "region", "query", true, Json.object(), Style.FORM, true, false, null, json("'north'"));
        assertThat(written(get("/a", region)).target()).isEqualTo("/a?region=north");
        assertThat(written(get("/a", region).put(Place.QUERY, "region", json("null")))
                        .target())
                .isEqualTo("/a?region=north");
        assertThat(written(get("/a", region).put(Place.QUERY, "region", json("'south'")))
                        .target())
                .isEqualTo("/a?region=south");
    }

    @Test
    void aCredentialTakesThePlaceOfAnythingOfItsName() {
        BackendRequest request = written(get("/a")
                .put(Place.QUERY, "q", json("{'key': 'mine', 'n': 1}"))
                .put(Place.COOKIE, "c", json("{'key': 'mine', 'n': 1}"))
                .put(Place.HEADER, "KEY", json("'mine'")));
        for (Place place : List.of(Place.QUERY, Place.COOKIE, Place.HEADER)) {
            request = request.with(place, "key", "a+b");
        }
        assertThat(request.target()).isEqualTo("/a?n=1&key=a%2Bb");
        assertThat(request.headers()).containsEntry("Cookie", "n=1; key=a+b").containsEntry("key", "a+b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            application/json                  ! {'token': 'mine', 'a': 1} ! {"token":"s&","a":1}
            application/json                  ! {}                        ! {"token":"s&"}
            application/x-www-form-urlencoded ! {'token': 'mine', 'a': 1} ! token=s%26&a=1
            application/x-www-form-urlencoded ! {}                        ! token=s%26
            """)
    void aCredentialJoinsTheBodyAndLeavesTheArgumentsAlone(String mediaType, String given, String sent) {
        JsonNode body = json(given);
        BackendRequest request = written(
                post(mediaType, Json.object(), Map.of(), new Operation.CredentialField(Place.BODY_FIELD, "token"))
                        .put(Place.WHOLE_BODY, "", body));
        assertThat(bodyOf(request.with(Place.BODY_FIELD, "token", "s&")))
                .asString(UTF_8)
                .isEqualTo(sent);
        assertThat(body).isEqualTo(json(given));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            application/merge-patch+json      ! object ! {'a': null}                ! application/merge-patch+json      ! {"a":null}
            */*                               ! object ! {}                         ! application/json                  ! {}
            application/apply-patch+yaml      ! object ! {'a': 1}                   ! application/apply-patch+yaml      ! {"a":1}
            application/xml                   ! string ! '<a/>'                     ! application/xml                   ! <a/>
            text/*                            ! string ! 'é'                        ! text/plain; charset=utf-8         ! é
            application/x-ndjson              ! array  ! [{'a': 1}, 2]              ! application/x-ndjson              ! {"a":1}¶2¶
            application/x-www-form-urlencoded ! object ! {'a': [1, 2], 'b': null}   ! application/x-www-form-urlencoded ! a=1&a=2
            application/x-www-form-urlencoded ! object ! {'v': {'a': null, 'b': []}} ! application/x-www-form-urlencoded ! v%5Ba%5D=&v%5Bb%5D=
            image/*                           ! file   ! {'base64': 'aGk', 'filename': 'a.png'} ! image/png             ! hi
            application/octet-stream          ! file   ! {'text': '', 'base64': 'aGk='}         ! application/octet-stream ! hi
            application/octet-stream          ! file   ! {'text': 'hi', 'mediaType': 'text/csv'} ! text/csv             ! hi
            """)
    void writesABodyInItsMediaType(String declared, String type, String value, String contentType, String sent) {
        JsonNode schema = type.equals("file") ? FILE : Json.object().put("type", type);
        BackendRequest request = written(post(declared, schema, NESTED).put(Place.WHOLE_BODY, "", json(value)));
        assertThat(request.headers()).containsEntry("Content-Type", contentType);
        assertThat(bodyOf(request)).asString(UTF_8).isEqualTo(sent.replace('¶', '\n'));
    }

    @Test
    void aFormThatIsAChoiceSendsItsFileAsOne() {
        JsonNode choice = json("{'oneOf': [{'properties': {'url': {}}}, {'properties': {'scan': {'x-file': true}}}]}");
        BackendRequest request = written(post("multipart/form-data", choice, Map.of())
                .put(Place.WHOLE_BODY, "", json("{'scan': {'base64': 'aGk='}}")));
        assertThat(bodyOf(request)).asString(UTF_8).contains("filename=\"scan\"", "\r\n\r\nhi\r\n");
    }

    @Test
    void textIsInItsDeclaredCharsetOrRefused() {
        JsonNode text = json("{'type': 'string'}");
        assertThat(bodyOf(written(
                        post("text/plain; charset=ISO-8859-1", text, Map.of()).put(Place.WHOLE_BODY, "", json("'é'")))))
                .isEqualTo("é".getBytes(ISO_8859_1));
        assertRefused(
                () -> written(
                        post("text/plain; charset=ISO-8859-1", text, Map.of()).put(Place.WHOLE_BODY, "", json("'€'"))),
                "lacks");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            {'filename': 'notes.txt'}                          ! No path or URL is read
            'notes.txt'                                        ! No path or URL is read
            {'text': 'a', 'base64': 'YQ=='}                    ! not both
            {'base64': 'data:image/png;base64,aGk='}           ! is not base64
            {'text': 'a', 'mediaType': 'text/plain\\r\\nX: 1'} ! one media type
            """)
    void refusesAFileThatIsNone(String file, String reason) {
        assertRefused(
                () -> written(post(MediaTypes.BYTES, FILE, Map.of()).put(Place.WHOLE_BODY, "", json(file))), reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {MediaTypes.JSON, MediaTypes.FORM, "multipart/form-data"})
    void aLargeBodyIsChargedBeforeItIsWritten(String mediaType) {
        JsonNode body = Json.object().put("a", "x".repeat(2_000_000));
        var budget = new MemoryBudget(64_000_000);
        try (Account account = budget.open("tenant")) {
            post(mediaType, Json.object(), Map.of())
                    .put(Place.WHOLE_BODY, "", body)
                    .finish(false, account);
            assertThat(budget.bytesHeld()).isGreaterThan(2_000_000);
        }
        assertThatThrownBy(() -> post(mediaType, Json.object(), Map.of())
                        .put(Place.WHOLE_BODY, "", body)
                        .finish(false, new MemoryBudget(1_000_000).open("tenant")))
                .isInstanceOf(NoRoomException.class);
    }

    @Test
    void aLongKeyOverManyValuesCannotFillTheHeap() {
        ObjectNode value = Json.object();
        ArrayNode items = value.putArray("k".repeat(40_000));
        IntStream.range(0, 100_000).forEach(items::add);
        assertRefused(
                () -> get("/a", parameter("v", Place.QUERY, Style.DEEP_OBJECT, true))
                        .put(Place.QUERY, "v", value),
                "more than 1 MB");
    }

    private static Operation.Parameter content(String in) {
        return new Operation.Parameter("v", in, false, Json.object(), Style.FORM, true, false, MediaTypes.JSON, null);
    }

    private static void assertRefused(ThrowingCallable writing, String reason) {
        assertThatThrownBy(writing)
                .hasFieldOrPropertyWithValue("code", "INVALID_ARGUMENTS")
                .hasMessageContaining(reason);
    }
}
