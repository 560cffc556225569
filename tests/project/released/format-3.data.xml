<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="format-3">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="d000.s000.t001" lemma="lend" pos="VERB">lends</instance>
<instance id="d000.s000.t002" lemma="money" pos="NOUN">money</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
<text id="d001">
<sentence id="d001.s000">
<instance id="d001.s000.t000" lemma="river" pos="NOUN">River</instance>
<instance id="d001.s000.t001" lemma="bank" pos="NOUN">banks</instance>
<wf lemma="&amp;" pos="CONJ">&amp;</wf>
<wf lemma="&lt;b&gt;" pos="X">&lt;b&gt;</wf>
</sentence>
</text>
<text id="story">
<sentence id="story.s000">
<wf lemma="😀" pos="SYM">😀</wf>
<wf lemma="the" pos="DET">The</wf>
<instance id="story.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="raise" pos="VERB">raised</wf>
<wf lemma="its" pos="PRON">its</wf>
<wf lemma="interest" pos="NOUN">interest</wf>
<instance id="story.s000.t655549a6e0" lemma="rate" pos="NOUN">rate</instance>
<wf lemma="on" pos="ADP">on</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="story.s000.t003" lemma="loan" pos="NOUN">loan</instance>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="story.s001">
<wf lemma="mary" pos="PROPN">Mary</wf>
<wf lemma="give" pos="VERB">gave</wf>
<wf lemma="up" pos="ADV">up</wf>
<wf lemma="," pos="PUNCT">,</wf>
<wf lemma="and" pos="CCONJ">and</wf>
<wf lemma="walk" pos="VERB">walked</wf>
<wf lemma="along" pos="ADP">along</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="story.s001.t002" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
</text>
<text id="cells">
<sentence id="cells.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="cells.s000.tc43402e1c1" lemma="biomarker" pos="NOUN">biomarker</instance>
<wf lemma="be" pos="AUX">was</wf>
<wf lemma="find" pos="VERB">found</wf>
<wf lemma="in" pos="ADP">in</wf>
<wf lemma="a" pos="DET">a</wf>
<wf lemma="cell" pos="NOUN">cell</wf>
<wf lemma="line" pos="NOUN">line</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="cells.s001">
<wf lemma="two" pos="NUM">Two</wf>
<instance id="cells.s001.t026276fefe" lemma="biomarker" pos="NOUN">biomarkers</instance>
<wf lemma="fail" pos="VERB">failed</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="cells.s002">
<wf lemma="these" pos="DET">These</wf>
<wf lemma="cell" pos="NOUN">cell</wf>
<wf lemma="line" pos="NOUN">lines</wf>
<wf lemma="grow" pos="VERB">grow</wf>
<wf lemma="fast" pos="ADV">fast</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="cells.s003">
<wf lemma="another" pos="DET">Another</wf>
<wf lemma="cell" pos="NOUN">cell</wf>
<wf lemma="line" pos="NOUN">line</wf>
<wf lemma="die" pos="VERB">died</wf>
<wf lemma="," pos="PUNCT">,</wf>
<wf lemma="and" pos="CCONJ">and</wf>
<wf lemma="so" pos="ADV">so</wf>
<wf lemma="do" pos="VERB">did</wf>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="plant" pos="NOUN">plant</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
</text>
<text id="rows-1">
<sentence id="rows-1.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="rows-1.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="raise" pos="VERB">raised</wf>
<wf lemma="its" pos="PRON">its</wf>
<wf lemma="fee" pos="NOUN">fees</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="rows-1.s001">
<wf lemma="a" pos="DET">A</wf>
<wf lemma="large" pos="ADJ">large</wf>
<instance id="rows-1.s001.t001" lemma="river" pos="NOUN">bank</instance>
<instance id="rows-1.s001.t002" lemma="lend" pos="VERB">lent</instance>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="firm" pos="ADJ">firm</wf>
<instance id="rows-1.s001.t004" lemma="money" pos="NOUN">money</instance>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="rows-1.s002">
<wf lemma="the" pos="DET">The</wf>
<wf lemma="blood" pos="NOUN">blood</wf>
<wf lemma="bank" pos="NOUN">bank</wf>
<wf lemma="need" pos="VERB">needs</wf>
<wf lemma="donor" pos="NOUN">donors</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
</text>
</corpus>
