<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="format-1">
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
<instance id="story.s000.t001" lemma="raise" pos="VERB">raised</instance>
<wf lemma="its" pos="PRON">its</wf>
<instance id="story.s000.t002" lemma="interest_rate" pos="NOUN">interest rate</instance>
<wf lemma="on" pos="ADP">on</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="story.s000.t003" lemma="loan" pos="NOUN">loan</instance>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="story.s001">
<wf lemma="mary" pos="PROPN">Mary</wf>
<instance id="story.s001.t000" lemma="give_up" pos="VERB">gave up</instance>
<wf lemma="," pos="PUNCT">,</wf>
<wf lemma="and" pos="CCONJ">and</wf>
<instance id="story.s001.t001" lemma="walk" pos="VERB">walked</instance>
<wf lemma="along" pos="ADP">along</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="story.s001.t002" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
<sentence id="story.s002">
<wf lemma="he" pos="PRON">He</wf>
<instance id="story.s002.t000" lemma="look_up" pos="VERB">looked</instance>
<wf lemma="the" pos="DET">the</wf>
<instance id="story.s002.t001" lemma="word" pos="NOUN">word</instance>
<wf lemma="up" pos="ADV">up</wf>
<wf lemma="." pos="PUNCT">.</wf>
</sentence>
</text>
</corpus>
