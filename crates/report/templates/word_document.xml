<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
{%- for (paragraph, label, text) in paragraphs %}
<w:p><w:pPr><w:pStyle w:val="{{ paragraph.style() }}"/></w:pPr>
{%- if !label.is_empty() %}<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{{ label }}</w:t></w:r>{% endif -%}
<w:r>{% for line in text.lines() %}{% if !loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ line }}</w:t>{% endfor %}</w:r></w:p>
{%- endfor %}
<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1418" w:right="1418" w:bottom="1418" w:left="1418" w:header="851" w:footer="851" w:gutter="0"/></w:sectPr>
</w:body></w:document>
