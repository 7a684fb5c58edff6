package extract

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for name, c := range map[string][]string{
		"page": {
			`<title>T &amp; U</title><style>no</style><header>no</header><main><nav>no</nav><h1>A</h1><p>b<b>c</b>
			d<br/>e <img alt="f"><script>"<p>no"</script><i hidden>no <i>no</i> no</i> g<p style="display: none">no<template>no</template>
			<h2>H</h2><ul><li>i<li><p>j</ul><pre>k &lt;` + "\n  l</pre></main>",
			"title: T & U", "paragraph 2 [A] bc d⏎e f g", "paragraphs 4-6 [A › H] - i⏎- j⏎⏎k <⏎  l",
		},
		"table": {
			"<table><caption>Logins<tr><th>Host<th>User<th>Password<tr><td colspan=2><p>a<p>b<td>swordfish</table>",
			"paragraphs 1-3 [] Logins⏎⏎Host | User | Password⏎a b |  | [redacted]", "secrets: paragraph 3",
		},
		"settings": {
			"<table><tr><th>Password<td>hunter22<tr><th>Hostname<td>build</table>",
			"paragraphs 1-2 [] Password | [redacted]⏎Hostname | build", "secrets: paragraph 1",
		},
		"layout": {"<table><tr><td><h1>A</h1>b<td>c</table>", "title: A", "paragraphs 2-3 [A] b⏎⏎c"},
		"key": {
			"<title>pwd=hunter22</title><p>-----BEGIN PRIVATE KEY-----<p>MIIE<p>-----END PRIVATE KEY-----<p>a",
			"title: pwd=[redacted]", "paragraphs 1-4 [] [redacted]⏎⏎a", "secrets: title; paragraph 1",
		},
		"declared":   {"<meta charset=shift_jis>\x93\xfa\x96\x7b", "paragraph 1 [] 日本"},
		"undeclared": {strings.Repeat(" ", 2000) + "café", "paragraph 1 [] café"},
		"unclosed":   {strings.Repeat("<font>", 2000) + "a", "paragraph 1 [] a"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, read(t, HTML, "", c[0]), c[1:]...) })
	}
}

func TestConfluence(t *testing.T) {
	expect(t, read(t, Confluence, "Rules", `<ac:structured-macro ac:name="toc"/><h1>Caf&eacute;</h1>
		<p>See <ac:link><ri:page ri:content-title="Naming"/></ac:link> and <ac:link><ri:page ri:content-title="no"/><ac:plain-text-link-body><![CDATA[this]]></ac:plain-text-link-body></ac:link>
		by&nbsp;<time datetime="2027-01-02"/>.<ac:placeholder>no</ac:placeholder><ac:image ac:alt="map"><ri:attachment ri:filename="a.png"/></ac:image></p>
		<ac:structured-macro ac:name="code"><ac:parameter ac:name="language">no</ac:parameter><ac:parameter ac:name="title">Sample</ac:parameter>
		<ac:plain-text-body><![CDATA[a <b> &amp; ]]]]><![CDATA[>]]></ac:plain-text-body></ac:structured-macro>
		<ac:task-list><ac:task><ac:task-id>7</ac:task-id><ac:task-status>complete</ac:task-status><ac:task-body>ship</ac:task-body></ac:task></ac:task-list>`),
		"title: Rules", "paragraphs 2-5 [Café] See Naming and this by 2027-01-02. map⏎⏎Sample⏎⏎a <b> &amp; ]]>⏎- [x] ship")
}
