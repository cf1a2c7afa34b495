"""Lines for the recogniser, written by a model for this measure so that it cannot know them.

The voices were adjusted on the tuning lines only.
"""

LINES = {
    ("en", "tuning"): """
        The baker locked his yellow door
        And walked along the frozen creek
        A paper bag of apricots
        Was all he carried home that week
        My cousin keeps a wooden boat
        Behind the shed where nothing grows
        She paints it purple every June
        And why she does it no one knows
        We missed the train by half a step
        So we sat down and shared a pear
        The station clock was running slow
        With thunder rolling through the air
        Please hold the ladder while I climb
        To fetch the kitten from the roof
        You say that giants built this bridge
        But I would like a little proof
        The garden gate is hanging loose
        A fox has taken both my shoes
        I think about your gentle voice
        Whenever I turn off the news
        """,
    ("en", "final"): """
        I found your letter in my coat
        Beneath a ticket for the show
        The ink had faded into brown
        Like leaves that sleep below the snow
        Our neighbor feeds the morning birds
        With crumbs of bread and broken cake
        He tells them stories of the war
        Then takes his dog around the lake
        Bring me a cup of bitter tea
        And pull your chair up to the fire
        The wind is shaking all the glass
        And singing on the garden wire
        She drove across the desert sand
        With seven dollars and a map
        Her brother watched the empty road
        A silver trumpet on his lap
        Tomorrow we will mend the fence
        And plant potatoes by the wall
        If summer comes a little late
        We will not worry much at all
        """,
    ("zh", "tuning"): """
        早上我们坐火车
        窗外一片金黄色
        爷爷正在看报纸
        妹妹轻轻唱着歌
        城市里面下大雨
        没有雨伞怎么办
        朋友请我喝咖啡
        一直聊到十点半
        小猫躺在沙发上
        等着主人回到家
        春天已经来到了
        院子开满红色花
        你的声音很温柔
        让我想起那一年
        我们走过许多路
        如今还在你身边
        太阳慢慢落下去
        孩子跑出了学校
        如果明天有时间
        就去海边看日出
        """,
    ("zh", "final"): """
        妈妈站在厨房里
        为我准备热牛奶
        外面风雪那么大
        她还等我早回来
        我想写下一封信
        告诉远方的同学
        这里生活很简单
        每天都有新感觉
        夜晚街道多安静
        只有路灯陪着我
        星星挂在天空中
        好像有话对我说
        哥哥骑着自行车
        穿过森林和草原
        虽然前面有高山
        他的梦想不改变
        打开窗户看一看
        秋天树叶已经黄
        不要忘记老地方
        那里永远有阳光
        """,
}


def lines_for(language: str, half: str) -> list[str]:
    return [line.strip() for line in LINES[language, half].strip().splitlines()]
