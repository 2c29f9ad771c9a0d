package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.fixture.api.diary.client.AlbumsClient;
import dev.chartermcp.fixture.api.diary.model.AddPhotosRequest;
import dev.chartermcp.fixture.api.diary.model.ChangeAlbumRequest;
import dev.chartermcp.fixture.api.diary.model.FindAlbumsFilter;
import dev.chartermcp.fixture.api.diary.model.FindAlbumsReplyItem;
import dev.chartermcp.fixture.api.diary.model.ShareAlbumRequest;
import dev.chartermcp.fixture.api.diary.model.ShareAlbumRequestNote;
import dev.chartermcp.spi.CharterFile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** Generated code, through the real request writer, to the scripted backend. */
@CharterTest
class GeneratedClientTest {
    private static final byte[] BYTES = {0, -1, -2, '\r', '\n', '-', '-', -128};

    @Autowired
    Catalogues catalogues;

    @Autowired
    ScriptedBackend backend;

    AlbumsClient albums;

    @BeforeEach
    void makeClient() {
        albums = client("diary");
    }

    @Test
    void writesEachParameterInItsStyle() {
        backend.on("findAlbums").reply("[{\"photos\": [\"a\"]}]");
        var filter = new FindAlbumsFilter().year(2020).byName("A&B");

        var found = albums.findAlbums(
                        List.of(1, 2), filter, "a b,c", List.of("x", "y"), Map.of("lat", 1.5), 1e21, "8", "dark;")
                .block();

        assertThat(found).containsExactly(new FindAlbumsReplyItem().photos(List.of("a")));
        ReceivedRequest request = backend.request("findAlbums");
        assertThat(request.path()).isEqualTo("/albums/;ids=1;ids=2/");
        assertThat(request.query().toSingleValueMap())
                .isEqualTo(Map.of(
                        "filter[year]", "2020",
                        "filter[by name]", "A&B",
                        "fields", "a b,c",
                        "tags", "x|y",
                        "near", "{\"lat\":1.5}",
                        "taken<\"\\", "1000000000000000000000"));
        assertThat(request.headers().toSingleValueMap())
                .containsEntry("api-version", "8")
                .containsEntry("Cookie", "theme=dark%3B")
                .containsEntry("Accept", "application/vnd.diary+json;version=2")
                .doesNotContainKey(OperationLabels.HEADER);
    }

    @Test
    void suppliesWhatIsRequiredAndHasADefault() {
        backend.on("findAlbums").reply("[]");

        find();

        assertThat(backend.request("findAlbums").query()).isEmpty();
        assertThat(backend.request("findAlbums").headers().get("api-version")).containsExactly("7");
    }

    @Test
    void aListThatComesAsNullIsEmpty() {
        backend.on("findAlbums").reply("null").reply("[{\"photos\": null}]").reply("[{}]");

        assertThat(find()).isEmpty();
        assertThat(find().get(0).getPhotos()).isEmpty();
        assertThatThrownBy(this::find).hasMessageContaining("0.photos is missing");
    }

    @Test
    void aMergePatchKeepsNullAndAbsentApart() {
        backend.on("changeAlbum").reply(204);

        var reply =
                albums.changeAlbum("a", new ChangeAlbumRequest().cover(null)).block();

        assertThat(reply.getStatusCode().value()).isEqualTo(204);
        assertThat(reply.getBody()).isNull();
        assertThat(backend.request("changeAlbum").text()).isEqualTo("{\"cover\":null}");
        assertThat(backend.request("changeAlbum").content().mediaType()).isEqualTo("application/merge-patch+json");
    }

    @Test
    void formsAndPartsOnOnePathAreToldApart() {
        backend.on("shareAlbum").reply(204);
        backend.on("addPhotos").reply(204);
        var photo = CharterFile.of(BYTES).withFilename("é.png").withMediaType("image/png");

        albums.shareAlbum(
                        "a",
                        new ShareAlbumRequest().to(List.of("bo", "c+d")).note(new ShareAlbumRequestNote().text("é=1")))
                .block();
        albums.addPhotos("a", new AddPhotosRequest().caption("Été").photos(List.of(photo, CharterFile.of("two"))))
                .block();

        assertThat(backend.requests()).map(ReceivedRequest::path).containsExactly("/albums/a", "/albums/a");
        assertThat(backend.request("shareAlbum").form())
                .isEqualTo(Map.of("to", List.of("bo", "c+d"), "note[text]", List.of("é=1")));
        var parts = backend.request("addPhotos").parts();
        assertThat(parts.getFirst("caption").text()).isEqualTo("Été");
        assertThat(parts.get("photos")).hasSize(2).startsWith(photo);
        assertThat(parts.get("photos").get(1).text()).isEqualTo("two");
        assertThatThrownBy(() -> backend.request("shareAlbum").parts()).hasMessageContaining("x-www-form-urlencoded");
    }

    @Test
    void sendsAndReceivesBytes() {
        backend.on("replaceCover")
                .reply(BYTES)
                .withHeader("Content-Disposition", "inline; filename*=UTF-8''%C3%A9.png");
        var cover = CharterFile.of(new byte[] {-1, 0}).withMediaType("image/gif");

        var before = albums.replaceCover("a", cover).block();

        assertThat(before).isEqualTo(CharterFile.of(BYTES).withFilename("é.png").withMediaType("image/png"));
        ReceivedRequest request = backend.request("replaceCover");
        assertThat(request.content()).isEqualTo(cover);
        assertThat(request.query()).containsOnlyKeys("cover");
        assertThat(request.headers().getFirst("Accept")).isEqualTo("image/png, image/jpeg");
    }

    @Test
    void sendsAndReceivesText() {
        backend.on("replaceNotes")
                .reply(CharterFile.of("<p>é</p>".getBytes(ISO_8859_1)).withMediaType("text/html; charset=iso-8859-1"))
                .reply("\"quoted\"");

        assertThat(albums.replaceNotes("a", "# \"é\"").block()).isEqualTo("<p>é</p>");
        assertThat(backend.request("replaceNotes").text()).isEqualTo("# \"é\"");
        assertThat(albums.replaceNotes("a", "").block()).isEqualTo("\"quoted\"");
    }

    @Test
    void whatIsNotDescribedCanStillBeHad() {
        backend.on("exportNotes").reply(BYTES).withHeader("X-Total-Count", "9");

        assertThat(albums.exportNotes("a").block()).isNull();
        var response = albums.exportNotesAsResponse("a").block();
        assertThat(response.getBody().bytes()).isEqualTo(BYTES);
        assertThat(response.getHeaders().get("X-Total-Count")).containsExactly("9");
    }

    @Test
    void aSlipIsExplainedAndSendsNothing() {
        assertThatThrownBy(() -> albums.exportNotes(null).block()).hasMessageContaining("null for id");
        assertThatThrownBy(() -> albums.exportNotes("..").block()).hasMessageContaining("\"..\"");
        assertThatThrownBy(() -> client("desk").exportNotes("a").block())
                .hasMessageContaining("is no operation of the backend of desk");
        assertThat(backend.requests()).isEmpty();
    }

    @Test
    void aFileIsTheSameInJsonAsAnArgumentIs() {
        for (String json :
                List.of("{\"text\":\"é\",\"filename\":\"a.txt\"}", "{\"base64\":\"AP8=\",\"mediaType\":\"a/b\"}")) {
            assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(json, CharterFile.class)))
                    .isEqualTo(json);
        }
        assertThatThrownBy(() -> Json.MAPPER.readValue("{\"path\":\"a.txt\"}", CharterFile.class))
                .hasMessageContaining("No path or URL is read");
    }

    private List<FindAlbumsReplyItem> find() {
        return albums.findAlbums(List.of(1), null, null, null, null, null, null, null)
                .block();
    }

    private AlbumsClient client(String catalogue) {
        return catalogues
                .named(catalogue)
                .orElseThrow()
                .backend()
                .client(AlbumsClient.class, Sender.server(Trace.start()));
    }
}
