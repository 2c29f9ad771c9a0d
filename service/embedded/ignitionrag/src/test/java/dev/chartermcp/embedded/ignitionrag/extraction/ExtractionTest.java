package dev.chartermcp.embedded.ignitionrag.extraction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ExtractionTest {
    @Test
    void textFromWindowsOrAMacReadsLikeAnyOther() {
        assertThat(Extraction.ofFile("a.TXT", "\uFEFFcafe\u0301\r\nau\u00A0lait\r\n")
                        .text())
                .isEqualTo("café\nau lait");
    }

    @Test
    void aTerminalsColoursAreDropped() {
        assertThat(Extraction.ofFile("build.log", "\u001B[1;31mfailed\u001B[0m").text())
                .isEqualTo("failed");
    }

    @Test
    void aPageGivesWhatItsReaderSees() {
        Extracted page = Extraction.ofFile("Menu.HTML", """
                <title>Menu</title><style>p {}</style><nav>Home</nav><script>track()</script>
                <h1>Caf&eacute; <em>Lune</em></h1><p>Open <b>daily</b>,<br>from 8.</p><p hidden>Draft</p>
                <ul><li>Tea<li></li><li><p>Coffee</ul>
                <table><tr><th>Item<th>Price<tr><td><p>Tea</p><td>3</table><pre>a\n  b</pre>""");

        assertThat(page.title()).isEqualTo("Menu");
        assertThat(page.text())
                .isEqualTo(
                        "# Café Lune\n\nOpen daily,\nfrom 8.\n\n- Tea\n- Coffee\n\nItem | Price\nTea | 3\n\n````\na\n  b\n````");
    }

    @Test
    void anEmailIsDecodedAndItsAttachmentsAreNamed() {
        Extracted mail = Extraction.ofFile("note.eml", """
                Received: by relay.test
                From: Zoé <zoe@example.test>
                Subject: =?ISO-8859-1?Q?R=E9union?=
                Content-Type: multipart/mixed; boundary=outer

                --outer
                Content-Type: multipart/alternative; boundary=inner

                --inner
                Content-Type: text/plain; charset=ISO-8859-1
                Content-Transfer-Encoding: quoted-printable

                D=E9cal=
                =E9e.
                --inner
                Content-Type: text/html

                <p>The same again</p>
                --inner--
                --outer
                Content-Type: text/plain; charset=ISO-8859-1

                À jeudi.
                --outer
                Content-Type: application/pdf
                Content-Disposition: attachment; filename=plan.pdf

                JVBERi0=
                --outer--
                """);

        assertThat(mail.text()).isEqualTo("From: Zoé <zoe@example.test>\nSubject: Réunion\n\nDécalée.\n\nÀ jeudi.");
        assertThat(mail.warnings()).singleElement().asString().contains("plan.pdf");
    }

    @Test
    void aMailboxGivesEachMessageAndAPastedMailAllItsText() {
        String mailbox =
                "From a@x.test Mon Mar  2 09:00:00 2026\nFrom: A\n\nOne\n\nFrom b@x.test Tue Mar  3 09:00:00 2026\nFrom: B\n\nTwo";

        assertThat(Extraction.ofFile("all.mbox", mailbox).text()).isEqualTo("From: A\n\nOne\n\nFrom: B\n\nTwo");
        assertThat(Extraction.ofFile("a.eml", "Hello Bob,\nsee you.").text()).isEqualTo("Hello Bob,\nsee you.");
        assertThat(Extraction.ofFile("b.eml", "From: A\nSubject: Hi\nSee you on Friday.")
                        .text())
                .contains("See you on Friday.");
    }

    @Test
    void deepNestingIsReadOrRefusedButNeverCrashes() {
        assertThat(Extraction.ofFile("deep.html", "<div>".repeat(20_000) + "core")
                        .text())
                .isEqualTo("core");
        assertThatThrownBy(() -> Extraction.ofFile("deep.eml", "From: a\nContent-Type: message/rfc822\n\n".repeat(200)))
                .hasMessageContaining("nests more than");
    }
}
